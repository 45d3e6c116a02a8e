"""Finds the mentions of events: titles, short sentences, and the clauses of longer ones.

Unlike EMiner's, a mention is a journalist's unbroken words and not a pattern's. No clause is cut away from its speaker,
its condition or its denial. A day that readers would count differently gives no date, and a vague time such as "last
year" only orders the event.
"""

from collections.abc import Mapping
from contextlib import suppress

from gistline.chains.selection import Passage, choose_sentences
from gistline.domain.coverage import Coverage, Document
from gistline.domain.events import Mention, Timing
from gistline.domain.parse import Parse
from gistline.languages import LANGUAGES, Language
from gistline.languages.punctuation import trim
from gistline.languages.syntax import Grammar, Span, Tree
from gistline.lexicon.background import background

MOST_MENTIONS = 240
_LAST_CUT = 2
"""The place of the last sentence of an article that may give a clause."""
_CUT_OFF = ("…", "...")
"""How a feed ends a text that it has shortened."""


def sentences_to_parse(coverage: Coverage) -> list[str]:
    if not LANGUAGES[coverage.language].grammar:
        return []
    return list(dict.fromkeys(sentence.to_parse for _, sentence in choose_sentences(coverage)))


def find_mentions(coverage: Coverage, parses: Mapping[str, Parse]) -> tuple[Mention, ...]:
    """In reading order. Past the limit, those that stand late in their articles go."""
    language = LANGUAGES[coverage.language]
    mentions = [
        mention_of(span, sentence, parses.get(sentence.to_parse), document, language)
        for document, sentence in choose_sentences(coverage)
        for span in _wordings(sentence, parses.get(sentence.to_parse), language)
    ]
    kept = sorted(range(len(mentions)), key=lambda number: mentions[number].place)[:MOST_MENTIONS]
    return tuple(mentions[number] for number in sorted(kept))


def _wordings(sentence: Passage, parse: Parse | None, language: Language) -> list[Span]:
    """The whole, unless it is too long. If it is long and stands early in its article, also its opening clause.

    Other clauses would be half of the checker's work, and it passes hardly any of them.
    """
    shortest, usual, longest = language.tuning.event_lengths
    whole = 0, len(sentence.text)

    def width(span: Span) -> int:
        return language.size(sentence.text[slice(*span)])

    def is_usable(span: Span) -> bool:
        text = sentence.text[slice(*span)]
        return shortest <= width(span) <= longest and bool(trim(text)) and not text.endswith(_CUT_OFF)

    found = [whole] if is_usable(whole) else []
    clauses = (
        [span for span in language.grammar.clauses(parse) if is_usable(span)] if language.grammar and parse else []
    )
    if clauses and sentence.place <= _LAST_CUT and (width(whole) > usual or whole not in clauses):
        first = min(start for start, _ in clauses)
        options = [span for span in clauses if span != whole and span[0] == first]
        found += sorted(options, key=lambda span: abs(width(span) - 0.8 * usual))[:1]
    return found


def mention_of(span: Span, sentence: Passage, parse: Parse | None, document: Document, language: Language) -> Mention:
    grammar = language.grammar
    verbs = _verbs(Tree(parse), span, grammar) if grammar and parse else ()
    terms = language.terms(sentence.text[slice(*span)])
    return Mention(
        sentence=sentence.text,
        span=span,
        verbs=verbs or (max(terms, key=background(language.code).idf, default=""),),
        timing=_timing(parse, span, document, grammar) if grammar and parse else Timing(),
        article=document.key,
        outlet=document.outlet,
        published_at=document.published_at,
        dated=document.dated,
        place=sentence.place,
    )


def _verbs(tree: Tree, span: Span, grammar: Grammar) -> tuple[str, ...]:
    """Those nearest to the root first. Light ones count only if the rest are in adverbial clauses."""
    verbs = [index for index in tree.within(span) if tree[index].pos == "VERB" and tree[index].relation != "amod"]
    verbs.sort(key=lambda index: len(list(tree.ancestors(index))))
    weighty = [index for index in verbs if tree[index].lemma not in grammar.light_verbs]
    has_own = any(tree[index].relation != "advcl" for index in weighty)
    return tuple(dict.fromkeys(tree[index].lemma for index in (weighty if has_own else verbs)))


def _timing(parse: Parse, span: Span, document: Document, grammar: Grammar) -> Timing:
    """A day that is still to come belongs to a plan, and the event is the plan. "This year" says nothing of when."""
    with suppress(ValueError, OverflowError):  # No such day.
        timing = grammar.timing(parse, span, document.published_at if document.dated else None)
        local = document.published_at.astimezone(grammar.zone) if grammar.zone else document.published_at
        if not timing.period or not document.dated or timing.period.last < local.date() or timing.day == local.date():
            return timing
        if timing.period.first <= local.date():
            return timing._replace(period=None)
    return Timing()
