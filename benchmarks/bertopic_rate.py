"""`bertopic_rate.py FILE LANGUAGE RUNS` prints the seconds of each warm `fit`. It runs in BERTopic's environment."""

import json
import sys
import time
from pathlib import Path

from bertopic import BERTopic

file, language, runs = sys.argv[1:]
articles = [json.loads(line) for line in Path(file).read_text(encoding="utf-8").split("\n") if line]
documents = [f"{article.get('title', '')}\n{article.get('text', '')}" for article in articles]
# BERTopic itself chooses all-MiniLM-L6-v2 for English, and otherwise paraphrase-multilingual-MiniLM-L12-v2.
language = "english" if language == "en" else "multilingual"
encoder = BERTopic(language=language).fit(documents[:200]).embedding_model  # This also compiles UMAP.
seconds = []
for _ in range(int(runs)):
    started = time.perf_counter()
    BERTopic(embedding_model=encoder).fit(documents)
    seconds.append(time.perf_counter() - started)
print(*seconds)
