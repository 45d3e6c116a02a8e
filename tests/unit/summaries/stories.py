"""Stories for the tests of summaries."""

from functools import cache

from gistline.domain.parse import Parse, Token
from gistline.domain.summary import Candidate, KeySentence, Proposal
from gistline.evaluation.examples import coverage_of
from gistline.extractor.parsers import load_parser
from gistline.extractor.summary import propose, sentences_to_parse
from gistline.languages.grams import HAN
from gistline.runtime.settings import Settings


@cache
def parser(language):
    return load_parser(language, Settings())


def proposed(*articles, language=None):
    """The keywords and proposal of articles, each a title or a pair of a title and a text."""
    pairs = [(article, "") if isinstance(article, str) else article for article in articles]
    language = language or ("zh" if HAN.search("".join(pairs[0])) else "en")
    coverage = coverage_of(language, pairs)
    sentences = sentences_to_parse(coverage)
    parses = parser(language).parse(sentences) if sentences else []
    return propose(coverage, dict(zip(sentences, parses, strict=True)))


def summary_of(*articles):
    return proposed(*articles)[1].candidates[0].text


def proposal_of(*sentences, candidates=("Something else entirely",), current=None, is_title=True):
    """A proposal written out: one article for each sentence, from the oldest."""
    return Proposal(
        language="zh" if HAN.search(sentences[0]) else "en",
        candidates=tuple(Candidate(text=text, articles=(0,)) for text in candidates),
        sentences=tuple(KeySentence(article=n, text=text, is_title=is_title) for n, text in enumerate(sentences)),
        current=current,
    )


_POS = {"NNP": "PROPN", "NN": "NOUN", "NNS": "NOUN", "IN": "ADP", "DT": "DET", "JJ": "ADJ", "TO": "PART", "MD": "AUX"}
_POS |= {"RB": "ADV", "CD": "NUM", "CC": "CCONJ"}


def written(words):
    """A parse from words written as text/tag/relation/head, with /lemma where it is not the text."""
    tokens, start = [], 0
    for word in words.split():
        text, tag, relation, head, *lemma = word.split("/")
        tokens.append(Token(text, start, (lemma or [text.lower()])[0], _POS.get(tag, "VERB"), tag, int(head), relation))
        start += len(text) + 1
    return Parse(" ".join(token.text for token in tokens), tuple(tokens))
