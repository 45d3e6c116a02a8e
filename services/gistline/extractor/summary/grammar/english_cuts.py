"""What an English phrase can do without, and how risky each cut is.

The parser is often wrong about headlines, so a cut needs both the parse and the habits of the words around it.
"""

import re
from collections.abc import Iterator, Sequence

from gistline.extractor.summary.compression import Cut
from gistline.extractor.summary.grammar.english_words import Word
from gistline.extractor.summary.usage import usage


def _set(words: str) -> frozenset[str]:
    return frozenset(words.split())


_NEVER = 1.0
_TITLES = _set(
    """president sen senator rep representative gov governor mayor secretary speaker leader chairman chairwoman minister
    general gen dr mr mrs ms judge justice director president-elect chancellor ceo chief candidate nominee adviser"""
)
_NOT_GIVEN_NAMES = _set(
    "north south east west new white supreme united saudi hong los las san el puerto al bin de van st"
)
_NOT_SURNAMES = _set("house court senate department party city state states county times post news act day jr sr")
_TIME = re.compile(
    r"(?:(?:on|late|early|earlier|last|this) )*(?:(?:mon|tues|wednes|thurs|fri|satur|sun)day|today|yesterday|tonight)"
    r"(?: (?:morning|afternoon|evening|night))?|(?:earlier )?(?:this|last) (?:week|weekend|month|morning|night)"
)
_IDLE_ADVERBS = _set(
    """just now also already officially formally finally quietly really very completely totally sharply strongly
    abruptly suddenly swiftly quickly recently currently urgently actually entirely overwhelmingly unanimously narrowly
    repeatedly publicly successfully temporarily heavily deeply absolutely immediately"""
)
_IDLE_ADJECTIVES = _set(
    """new latest major massive huge sweeping key top historic controversial landmark big fresh powerful deadly stunning
    dramatic critical crucial fiery tense bitter heated sharp strong brief upcoming ongoing recent prominent famous
    special senior longtime embattled extraordinary unprecedented widespread violent tough bold surprise entire"""
)
_TELLING_ADJECTIVES = _set(
    """former fake false alleged possible potential likely illegal legal first second third last next only more less
    fewer most least other same own many much few several such no best worst better worse good bad wrong right high low
    higher lower black white foreign vice prime full half early late little certain mass free dead open non"""
)
_NEGATIONS = _set("not no never only cannot nothing nobody none without first last most least stop stops ban bans")
_PARTITIVES = _set(
    """one some most many much all none half part parts kind sort type number lot lots lack series majority rest end top
    amount wave dozens hundreds thousands millions billions tens percent couple pair group state sign signs risk use
    level rate share round list version piece head chief secretary board bill rule front face wake heart midst"""
)
_PREPOSITIONS = dict.fromkeys(_set("in on at over amid amidst during after before despite following since ahead"), 0.01)
_PREPOSITIONS |= dict.fromkeys(
    _set("for with by across through near among under outside via around within because"), 0.025
)
_PREPOSITIONS |= dict.fromkeys(_set("about against from to toward towards including"), 0.04) | {"of": 0.06, "as": 0.07}
_COMPLETED_BY = {
    preposition: _set(verbs)
    for preposition, verbs in {
        "of": "accuse strip deprive clear remind rid convict warn suspect inform",
        "to": "liken compare link tie give send bring turn hand add attribute take put lead refer expose sentence move "
        "shift owe leave lose pay offer open extend devote push deal",
        "with": "compare replace charge provide hit equate share confuse threaten leave",
        "from": "keep prevent stop bar ban block remove pull protect save drop exclude withdraw cut take shield",
        "on": "put place blame base focus spend cast turn keep set pin shed impose have take",
        "in": "put place keep leave throw involve have find",
        "at": "put aim keep leave point throw take",
        "under": "put place keep bring",
        "for": "blame trade mistake use ask thank credit pave set make",
        "as": "see describe use name view treat label portray pick choose tap cite designate regard cast paint",
        "over": "choose put pick",
    }.items()
}
_LEADS_TO_A_VERB = _set(
    """urge ask order allow force want tell call push press pressure encourage require expect get enable direct warn use
    invite persuade convince lead cause need give take have beg challenge advise instruct compel authorize permit be"""
)
_NEEDS_MORE = _set("make call keep leave find declare name deem consider let help see have get put give render label")
_LOOSE_MARKS = _set("after as before while because amid despite when since although though following by for in over")
_RELATIVES = _set("who which that where whose whom when")
_MODIFIERS = _set("obl nmod obl:agent obl:tmod advcl acl acl:relcl appos conj parataxis dep advmod")


def is_verbal(word: Word) -> bool:
    """Tagged as a verb, or a headline's verb that was taken for a plural, as in "Trump signs bill"."""
    if word.pos in ("VERB", "AUX"):
        return True
    return word.text.islower() and word.low.endswith("s") and usage("en").of(word.lemma).verb >= 20


def cuts_of(words: Sequence[Word], first: int, stop: int, story: str) -> Iterator[Cut]:
    """The cuts among the words from `first` to `stop`, counted from `first`."""
    negation = next((n for n in range(first, stop) if words[n].low in _NEGATIONS or words[n].low.endswith("n't")), stop)
    for index in range(first, stop):
        for start, end, risk in (*_before_head(words, index, story), *_phrase_cut(words, index, first, stop)):
            inside = first <= start < end <= stop and end - start < stop - first
            if not inside or words[end - 1].quoted or (start > first and words[start - 1].quoted):
                continue
            if start > first and end < stop and words[end - 1].comma != words[start - 1].comma and risk > 0.008:
                continue
            if start > first and words[start - 1].low in ("a", "an") and end < stop:
                if (words[start - 1].low == "an") != (words[end].low[:1] in "aeiou"):
                    start -= 1
            # "Won't travel to Milwaukee" does not mean "won't travel".
            yield Cut(start - first, end - first, risk + 0.13 * (negation < start and risk > 0.012))


def _before_head(words: Sequence[Word], index: int, story: str) -> Iterator[Cut]:
    """Single words, times, and the first part of a person's name."""
    word, head = words[index], words[words[index].head]
    before = words[index - 1] if index else None
    for stop in range(index + 1, min(index + 4, len(words)) + 1):
        after = words[stop] if stop < len(words) else None
        opens = not before or (before.pos not in ("ADP", "DET", "ADJ") and before.low not in ("super", "black", "usa"))
        closes = not after or words[stop - 1].head != stop or after.pos in ("VERB", "AUX")
        if opens and closes and _TIME.fullmatch(" ".join(w.low for w in words[index:stop])):
            yield Cut(index, stop, 0.0)
    if index + 1 == len(words) or word.comma:
        return
    after = words[index + 1]
    bonded = usage("en").bonded(word.low, after.low)
    if word.low in ("a", "an", "the") and word.relation == "det":
        idiom = (
            after.low in _set("few little lot year month week day same most hague bit way one") or after.pos == "NUM"
        )
        if not idiom and not (before and before.low in ("of", "such", "half") and after.text.istitle()):
            yield Cut(index, index + 1, 0.004)
    elif (
        word.low in _IDLE_ADVERBS and word.relation == "advmod" and not (before and before.low.endswith(("not", "n't")))
    ):
        yield Cut(index, index + 1, 0.006 + 0.05 * (word.low == "temporarily"))
    elif word.low in ("his", "her", "its", "their") and word.relation == "nmod:poss" and after.low != "own":
        yield Cut(index, index + 1, 0.025)
    elif word.low in ("is", "are") and word.relation == "aux" and head.tag == "VBG" and index:
        yield Cut(index, index + 1, 0.012)
    elif word.low in ("has", "have") and word.relation == "aux" and after.low.endswith("ed") and index:
        yield Cut(index, index + 1, 0.012)
    elif word.low in ("is", "are", "was", "were") and word.relation == "aux:pass" and index:
        if not any(words[child].relation in ("obj", "xcomp", "ccomp") for child in head.children):
            yield Cut(index, index + 1, 0.03)
    elif word.low == "that" and word.relation == "mark" and before and before.lemma in ("say", "announce", "warn"):
        yield Cut(index, index + 1, 0.004)
    elif word.low in _TITLES and after.text.istitle() and after.pos == "PROPN" and after.habits.name > 80:
        if after.low not in _TITLES | _NOT_SURNAMES and not (before and before.low in ("of", "for")):
            yield Cut(min(word.first, head.first) if word.head > index else word.first, index + 1, 0.004)
    elif _is_given_name(word, after, story):
        if not before or not before.text.istitle() or before.low in _TITLES or before.pos != "PROPN":
            yield Cut(index, index + 1, 0.004)
    elif word.relation in ("amod", "compound") and word.head > index and word.first == index:
        yield Cut(index, index + 1, _modifier_risk(word, before, after, head) + 0.09 * bonded)


def _modifier_risk(word: Word, before: Word | None, after: Word, head: Word) -> float:
    if head.pos not in ("NOUN", "PROPN") or word.low in _TELLING_ADJECTIVES or word.tag in ("JJR", "JJS", "CD"):
        return _NEVER
    if word.low in _IDLE_ADJECTIVES and word.text.islower():
        return 0.008
    if not word.text.islower() or not before or is_verbal(word) or word.low.endswith("s") or before.pos == "CCONJ":
        return _NEVER
    if after.pos not in ("NOUN", "PROPN", "ADJ") or (after is head and is_verbal(head) and head.relation == "root"):
        return _NEVER
    tied = usage("en").bonded(before.low, word.low) or before.pos in ("NOUN", "NUM")
    return (0.035 if word.pos == "ADJ" else 0.055) + 0.06 * tied


def _is_given_name(word: Word, surname: Word, story: str) -> bool:
    """Whether the story calls this person by the surname alone, and nobody else by it."""
    name = re.sub("'s$", "", surname.text)
    if not (word.text.istitle() and word.text.isalpha() and name[:1].isupper() and word.habits.name > 70):
        return False
    if word.low in _NOT_GIVEN_NAMES | _TITLES or name.lower() in _NOT_SURNAMES or surname.habits.name < 85:
        return False
    if surname.relation == "compound" or word.relation != "compound":
        return False
    others = {found.strip(".").lower() for found in re.findall(rf"([A-Z][\w.-]+) {re.escape(name)}\b", story)}
    known = {other for other in others - {word.low} if usage("en").of(other).name > 70} - _TITLES
    alone = re.search(rf"(?:[a-z,.] |^){re.escape(name)}\b", story.replace(f"{word.text} {name}", ""), re.MULTILINE)
    famous = surname.habits.kept > 40 and not usage("en").bonded(word.low, name.lower())
    return not known and (bool(alone) or famous) and (surname.habits.kept < 45 or word.habits.kept < 30)


def _phrase_cut(words: Sequence[Word], index: int, first: int, stop: int) -> Iterator[Cut]:
    """A whole modifier: a prepositional phrase, a clause, an apposition or a conjunct."""
    word = words[index]
    start, end = word.first, word.last + 1
    if word.relation not in _MODIFIERS or word.head == index or start < first or end > stop:
        return
    if any(not start <= words[n].head < end for n in range(start, end) if n != index):
        return
    if word.head > index:
        fronted = start == first and words[end - 1].comma and word.relation in ("obl", "advcl", "advmod", "obl:tmod")
        if fronted and is_verbal(words[word.head]):
            yield Cut(start, end, 0.012)
        return
    if word.relation == "conj" and words[start - 1].pos == "CCONJ":
        start -= 1
    if start > first:
        risk = _trailing_risk(words, word, start, first) + _ending_risk(words, start, first)
        following = words[end] if end < stop else None
        if following and not (following.head == word.head or following.head > end or words[end - 1].comma):
            risk += 0.02
        if following and not is_verbal(following) and following.low not in ("after", "amid", "over", "as"):
            risk += 0.05 if following.pos in ("ADP", "SCONJ", "PART", "CCONJ") else 0.15
        yield Cut(start, end, risk)


def _trailing_risk(words: Sequence[Word], word: Word, start: int, first: int) -> float:
    opener, before, head = words[start], words[start - 1], words[word.head]
    verbs = {w.lemma for w in words[first:start] if is_verbal(w)}
    if word.relation == "conj":
        if any(w.low in ("between", "both", "either", "neither", "vs") for w in words[first:start]):
            return _NEVER
        if is_verbal(word) and is_verbal(head) and (before.comma or opener.pos == "CCONJ"):
            return 0.01 + 0.04 * (opener.low in ("but", "or"))
        return 0.07 if opener.low == "and" and head.pos == word.pos and head.relation != "nsubj" else _NEVER
    if before.comma:
        in_name = word.relation == "appos" and head.pos != "PROPN" and not verbs
        return 0.08 if in_name else 0.01
    if word.relation in ("advcl", "acl", "acl:relcl"):
        if opener.low == "to":
            return _NEVER if not verbs or verbs & _LEADS_TO_A_VERB else 0.05
        if opener.low in _RELATIVES:
            return 0.04 + 0.1 * (head.pos != "PROPN" and not verbs) + 0.06 * (head.habits.kept < 15)
        if opener.low in _LOOSE_MARKS and word.relation == "advcl":
            return _NEVER if verbs & _COMPLETED_BY.get(opener.low, frozenset()) - {"take", "have"} else 0.012
        if opener.tag in ("VBG", "VBN") and verbs and not verbs & _NEEDS_MORE and not is_verbal(before):
            return 0.05
    if opener.low not in _PREPOSITIONS or (opener.low == "of" and (before.low in _PARTITIVES or before.pos != "NOUN")):
        return _NEVER
    if verbs & _COMPLETED_BY.get(opener.low, frozenset()):
        return 0.2
    in_name = before.text.istitle() and words[min(start + 1, word.last)].text.istitle() and opener.low in ("for", "on")
    return _PREPOSITIONS[opener.low] + 0.06 * in_name + 0.03 * (not verbs)


def _ending_risk(words: Sequence[Word], start: int, first: int) -> float:
    """How badly the word before a cut wants what follows it."""
    before, opener = words[start - 1], words[start]
    if before.comma:
        return 0.0
    if before.pos in ("ADP", "DET", "CCONJ", "SCONJ", "AUX", "PART") and before.relation != "compound:prt":
        return _NEVER
    if before.pos == "PROPN" and before.text[0].isupper():
        return 0.0
    risk = 0.07 * usage("en").bonded(before.low, opener.low)
    alone = before.pos == "VERB" or (is_verbal(before) and not any(map(is_verbal, words[first : start - 1])))
    if alone or before.pos in ("ADJ", "ADV", "NUM", "ADP"):
        return risk + (0.02 if before.habits.last >= 28 else 0.09 if before.habits.last >= 14 else 0.3)
    return risk + (0.0 if before.habits.last >= 18 else 0.03 if before.habits.last >= 9 else 0.1)
