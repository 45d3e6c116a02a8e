"""Prints the seconds that BERTopic takes to cluster a file, once warm. `pipeline.py` runs it in its own environment."""

import json
import sys
import time
from pathlib import Path

from bertopic import BERTopic
from sentence_transformers import SentenceTransformer

articles = [json.loads(line) for line in Path(sys.argv[1]).read_text(encoding="utf-8").split("\n") if line]
documents = [f"{article.get('title', '')}\n{article.get('text', '')}" for article in articles]
model = SentenceTransformer("sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2", device="cpu")
BERTopic(embedding_model=model).fit(documents[:200])  # loads the model and compiles UMAP
started = time.perf_counter()
BERTopic(embedding_model=model).fit(documents)
print(time.perf_counter() - started)
