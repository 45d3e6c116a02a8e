"""Event-Pg's first phase: the event semantic graph, its core, and the representative sentence.

Unlike the paper's, a link counts the sentences in which one term depends on the other, and points in reading order.
"""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

from gistline.domain.graph import MAX_LINKS, MAX_OTHER_WORDS, MAX_SENTENCE_WORDS, EventGraph, Link, Word
from gistline.domain.parse import Parse, Token
from gistline.languages import LANGUAGES, pieces

LINK_WEIGHT = 0.3
"""λ in the paper's Equation 2."""
_LONGEST_PIECE = 40

Pair = tuple[str, str]


class _Piece(NamedTuple):
    text: str
    term: str
    token: Token
    own_case: bool
    """False for a capital that may be there only because the word opens a sentence or stands in a headline."""


@dataclass(frozen=True, slots=True)
class _Sentence:
    pieces: list[_Piece]
    links: list[Pair]
    title_case: bool


def event_graph(
    language: str, parses: Sequence[Parse], keywords: Mapping[str, float], article_count: int
) -> EventGraph | None:
    """The graph of the key sentences, or None if they hold no word. `keywords` maps topic terms to their TF-IDF."""
    return next(event_graphs(language, parses, keywords, article_count), None)


def event_graphs(
    language: str, parses: Sequence[Parse], keywords: Mapping[str, float], article_count: int
) -> Iterator[EventGraph]:
    """The graph with each key sentence in turn as the representative one, from the best by Equation 2."""
    sentences = [_read(language, parse) for parse in parses]
    sentences = [sentence for sentence in sentences if any(pieces.is_word(piece.text) for piece in sentence.pieces)]
    core = _core(sentences, keywords)
    for chosen in sorted(sentences, key=lambda sentence: -_score(sentence, core, keywords, article_count)):
        yield _graph(language, chosen, sentences, core, article_count)


def _graph(
    language: str, chosen: _Sentence, sentences: Sequence[_Sentence], core: Mapping[Pair, int], article_count: int
) -> EventGraph:
    holders = Counter(term for sentence in sentences for term in {piece.term for piece in sentence.pieces})
    spellings = _spellings(sentences, language)

    def word(piece: _Piece) -> Word:
        spelling = piece.text if piece.own_case else spellings.get(piece.text.lower())
        return Word(
            text=spelling or piece.text,
            term=piece.term,
            pos=piece.token.pos,
            relation=piece.token.relation,
            share=holders[piece.term] / len(sentences),
            title_case=spelling is None,
        )

    said = {piece.term for piece in chosen.pieces}
    nodes = dict.fromkeys(term for pair in core for term in pair if term not in said)
    others = sorted(nodes, key=lambda term: -holders[term])[:MAX_OTHER_WORDS]
    first_use = {piece.term: piece for sentence in reversed(sentences) for piece in sentence.pieces}
    kept = said.union(others)
    links = [Link(first=a, second=b, count=count) for (a, b), count in core.items() if a in kept and b in kept]
    return EventGraph(
        sentence=tuple(map(word, chosen.pieces)),
        others=tuple(word(first_use[term]) for term in others),
        links=tuple(links[:MAX_LINKS]),
        article_count=article_count,
    )


def _read(language: str, parse: Parse) -> _Sentence:
    """The parse over pieces, which differ from the parser's tokens where it cuts a name or a number."""
    tokens = parse.tokens
    token_at = {token.start + offset: index for index, token in enumerate(tokens) for offset in range(len(token.text))}
    spans = pieces.spans(language, parse.text[: max(token_at, default=-1) + 1])
    texts = {start: parse.text[start:end] for start, end in islice(spans, MAX_SENTENCE_WORDS)}
    title_case = pieces.is_title_case(list(texts.values()))
    found: list[_Piece] = []
    piece_of: dict[int, int] = {}
    opens = True
    for start, text in texts.items():
        own = sorted({token_at[offset] for offset in range(start, start + len(text)) if offset in token_at})
        if own and len(text) <= _LONGEST_PIECE:
            top = next((index for index in own if tokens[index].head not in own), own[-1])
            piece_of.update(dict.fromkeys(own, len(found)))
            own_case = not (text.istitle() and (opens or title_case))
            found.append(_Piece(text, pieces.term(language, text), tokens[top], own_case))
        opens = text in {":", "“", "‘"} or (opens and not pieces.is_word(text))
    links = []
    for position, piece in enumerate(found):
        head = piece_of.get(piece.token.head, position)
        first, second = found[min(position, head)], found[max(position, head)]
        if first.term != second.term and pieces.is_word(first.text) and pieces.is_word(second.text):
            links.append((first.term, second.term))
    return _Sentence(found, links, title_case)


def _core(sentences: Sequence[_Sentence], keywords: Mapping[str, float]) -> dict[Pair, int]:
    """The links that touch a topic keyword, heaviest first."""
    counts = Counter(pair for sentence in sentences for pair in dict.fromkeys(sentence.links))
    return {pair: count for pair, count in counts.most_common() if pair[0] in keywords or pair[1] in keywords}


def _score(sentence: _Sentence, core: Mapping[Pair, int], keywords: Mapping[str, float], article_count: int) -> float:
    """Equation 2: how dense in keywords the sentence is, and how much of the core it holds in order."""
    terms = [piece.term for piece in sentence.pieces if pieces.is_word(piece.text)]
    weights = [keywords[term] for term in dict.fromkeys(terms) if term in keywords]
    first = {term: position for position, term in reversed(list(enumerate(terms)))}
    last = {term: position for position, term in enumerate(terms)}
    held = sum(count for (a, b), count in core.items() if first.get(a, len(terms)) < last.get(b, -1))
    return len(weights) / len(terms) * sum(weights) + LINK_WEIGHT * held / article_count


def _spellings(sentences: Sequence[_Sentence], language: str) -> dict[str, str]:
    """The case that each word has in running text, where the sentences show it."""
    guessed = {
        piece.text.lower(): piece.text
        if piece.token.pos == "PROPN" or piece.text in LANGUAGES[language].always_capital
        else piece.text.lower()
        for sentence in sentences
        for piece in sentence.pieces
        if not sentence.title_case and not piece.own_case
    }
    shown = Counter(piece.text for sentence in sentences for piece in sentence.pieces if piece.own_case)
    return guessed | {text.lower(): text for text, _ in reversed(shown.most_common()) if not text.isupper()}
