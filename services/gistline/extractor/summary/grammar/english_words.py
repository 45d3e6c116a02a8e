"""An English sentence as the words between its spaces, each with its place in the parse."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache

from gistline.domain.parse import Parse
from gistline.extractor.summary.usage import Habits, usage

_CHUNK = re.compile(r"\S+")
_CAPITALISED = re.compile(r"(?<![\w.'’])[A-Z](?:[a-z]*|[A-Z]+)(?![\w.])|(?<![\w.'’])[A-Z][a-z]{4,}(?=\.)")
_INNER_NAME = re.compile(r"(?<=[a-z,] )[A-Z][a-z]+")
_MARKS = "\"'“”‘’()[].,;:!?"
_STRAIGHT = str.maketrans("’‘“”", "''\"\"")


@dataclass(slots=True)
class Word:
    start: int
    stop: int
    """Without a comma that follows, which stays only if the next word does."""
    text: str
    low: str
    lemma: str
    pos: str
    tag: str
    relation: str
    head: int
    comma: bool
    quoted: bool
    """Whether a quotation or a bracket is still open after it."""
    habits: Habits
    verbal: bool
    """Tagged as a verb, or a headline's verb that was taken for a noun, as in "Trump signs bill"."""
    children: list[int] = field(default_factory=list)
    first: int = 0
    last: int = 0
    """The ends of its subtree."""


@lru_cache(maxsize=1024)
def sentence_case(sentence: str, body: str) -> str:
    """A title in Title Case or capitals as running text would have it, since the parser takes capitals for names."""
    sentence = sentence.translate(_STRAIGHT)
    long_words = [word for word in sentence.split() if len(word) > 3 and word[0].isalpha()]
    if sum(word[0].islower() for word in long_words) > len(long_words) / 8:
        return sentence
    table, shouts, names = usage("en"), sentence.isupper(), _INNER_NAME.findall(body)

    def respell(match: re.Match[str]) -> str:
        word = match[0]
        if word.isupper() and not shouts and word != "A":
            return word
        as_name, as_word = names.count(word.title()), body.count(f" {word.lower()} ")
        share = table.of(word.lower()).name
        if word.lower() not in table.words:
            share = min(table.of(word.lower().removesuffix(ending)).name for ending in ("s", "es", "d", "ed", "ing"))
        is_name = as_name > as_word if as_name != as_word and share > 3 else share > 60
        return word.title() if is_name or match.start() == 0 else word.lower()

    return _CAPITALISED.sub(respell, sentence)


def words_of(parse: Parse, offset: int) -> list[Word]:
    """The words of a parsed part of a sentence, which begins at `offset` there. Empty if some were not parsed."""
    tokens, table = parse.tokens, usage("en")
    chunks = list(_CHUNK.finditer(parse.text))
    chunk_at = {place: index for index, chunk in enumerate(chunks) for place in range(*chunk.span())}
    owners = [chunk_at[token.start] for token in tokens]
    words: list[Word] = []
    depth = 0
    for index, chunk in enumerate(chunks):
        own = [n for n, owner in enumerate(owners) if owner == index]
        if not own:
            return []
        tops = [n for n in own if tokens[n].head == n or owners[tokens[n].head] != index] or own
        token = tokens[min(reversed(tops), key=lambda n: _rank(tokens[n].relation, tokens[n].text))]
        text = chunk[0].removesuffix(",") or ","
        depth += chunk[0][0] in "\"'(["
        depth -= depth > 0 and chunk[0].rstrip(".,;:!?")[-1:] in ("'", '"', ")", "]")
        low = text.strip(_MARKS).lower()
        words.append(
            Word(
                start=offset + chunk.start(),
                stop=offset + chunk.start() + len(text),
                text=text,
                low=low,
                lemma=token.lemma,
                pos=token.pos,
                tag=token.tag,
                relation=token.relation,
                head=owners[token.head],
                comma=chunk[0].rstrip("'\"").endswith(","),
                quoted=depth > 0,
                habits=table.of(low.rpartition("-")[2].removesuffix("'s")),
                verbal=token.pos in ("VERB", "AUX") or (token.pos == "NOUN" and _is_verb(text, token.lemma, words)),
                first=index,
                last=index,
            )
        )
    for index, word in enumerate(words):
        if word.head != index:
            words[word.head].children.append(index)
        above = index
        for _ in words:  # Joining tokens into words can close a cycle, so the climb is bounded.
            if words[above].head == above:
                break
            above = words[above].head
            words[above].first, words[above].last = min(words[above].first, index), max(words[above].last, index)
    return words


def _is_verb(text: str, lemma: str, earlier: Sequence[Word]) -> bool:
    """Whether a word that is tagged as a noun is likely to be a verb."""
    if (
        not earlier
        or not text.islower()
        or earlier[-1].pos not in ("NOUN", "PROPN", "ADV")
        or earlier[-1].low.endswith("'s")
    ):
        return False
    return usage("en").of(lemma).verb >= (
        70 if not text.endswith("s") else 50 if any(w.verbal for w in earlier) else 15
    )


def _rank(relation: str, text: str) -> int:
    """Which token speaks for a word of several: "Trump" for "Trump's", "did" for "didn't"."""
    if relation == "root":
        return 0
    return 3 if not text[0].isalnum() else 2 if relation in ("advmod", "case", "aux", "punct") else 1
