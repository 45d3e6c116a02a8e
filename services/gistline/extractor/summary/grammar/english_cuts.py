"""What an English phrase can do without, and how risky each cut is.

The parser is often wrong about headlines, so a cut needs both the parse and the habits of the words around it.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from gistline.extractor.summary.compression import Cut
from gistline.extractor.summary.grammar import english_lists as lists
from gistline.extractor.summary.grammar.english_words import Word
from gistline.extractor.summary.usage import usage

_NEVER = 1.0


def is_verbal(word: Word) -> bool:
    """Tagged as a verb, or a headline's verb that was taken for a plural, as in "Trump signs bill"."""
    if word.pos in ("VERB", "AUX"):
        return True
    return word.text.islower() and word.low.endswith("s") and usage("en").of(word.lemma).verb >= 20


def cuts_of(words: Sequence[Word], first: int, stop: int, story: str) -> Iterator[Cut]:
    """The cuts among the words from `first` to `stop`, counted from `first`."""
    negation = next(
        (n for n in range(first, stop) if words[n].low in lists.NEGATIONS or words[n].low.endswith("n't")), stop
    )
    extreme = next(
        (n for n in range(first, stop) if words[n].tag == "JJS" or lists.EXTREME.fullmatch(words[n].low)), stop
    )
    for index in range(first, stop):
        found = (
            *_asides(words, index),
            *_before_head(words, index, story),
            *_inner_phrase(words, index, first, stop),
            *_tail(words, index, first, stop),
        )
        for start, end, risk in found:
            inside = first <= start < end <= stop and end - start < stop - first and risk < _NEVER
            if not inside or words[end - 1].quoted or (start > first and words[start - 1].quoted):
                continue
            if start > first and end < stop:
                before = words[start - 1]
                if words[end - 1].comma != before.comma and (before.comma or words[start].text[0] != "("):
                    continue
                start -= before.low in ("a", "an") and (before.low == "an") != (words[end].low[:1] in "aeiou")
            # "Won't travel to Milwaukee" does not mean "won't travel".
            risk += 0.11 * (negation < start and risk > 0.012)
            # Nor does "first senator to test positive" mean "first senator".
            narrows = risk > 0.008 and not words[start - 1].comma and words[start].low not in lists.CIRCUMSTANCES
            yield Cut(start - first, end - first, risk + 0.2 * (extreme < start and narrows))


def _asides(words: Sequence[Word], index: int) -> Iterator[Cut]:
    """Times and brackets."""
    if words[index].text[0] not in "'\"(" and not lists.TIME_OPENER.fullmatch(words[index].low):
        return
    before = words[index - 1] if index else None
    for stop in range(index + 1, min(index + 4, len(words)) + 1):
        after = words[stop] if stop < len(words) else None
        opens = not before or (before.pos not in ("ADP", "DET", "ADJ") and before.low not in ("super", "black", "usa"))
        closes = not after or words[stop - 1].head != stop or after.pos in ("VERB", "AUX")
        if opens and closes and lists.TIME.fullmatch(" ".join(w.low for w in words[index:stop])):
            yield Cut(index, stop, 0.0 if after or not before else _ending_risk(words, index, 0) / 2)
        elif words[index].text[0] in "'\"" and words[stop - 1].text[-1] in "'\"" and before and after:
            describes = after.pos == "NOUN" and words[stop - 1].relation in ("amod", "conj") and not is_verbal(after)
            yield Cut(index, stop, 0.03 if describes and words[index].pos == "ADJ" else _NEVER)
        elif words[index].text[0] == "(" and words[stop - 1].text.endswith(")"):
            yield Cut(index, stop, 0.0)


def _before_head(words: Sequence[Word], index: int, story: str) -> Iterator[Cut]:
    """Single words, and what stands before a person's surname."""
    word, head = words[index], words[words[index].head]
    before = words[index - 1] if index else None
    if index + 1 == len(words) or word.comma:
        return
    after = words[index + 1]
    bonded = usage("en").bonded(word.low, after.low)
    if word.pos == "AUX" and (words[0].tag.startswith("W") or (before and before.pos == "PRON")):
        return
    if word.low in ("a", "an", "the") and word.relation == "det":
        idiom = after.low in lists.WITH_AN_ARTICLE or after.pos == "NUM"
        if not idiom and not (before and before.low in ("of", "such", "half") and after.text.istitle()):
            yield Cut(index, index + 1, 0.004)
    elif (
        word.low in lists.IDLE_ADVERBS
        and word.relation == "advmod"
        and not (before and before.low.endswith(("not", "n't")))
    ):
        yield Cut(index, index + 1, 0.006 + 0.05 * (word.low == "temporarily"))
    elif word.low in ("his", "her", "its", "their") and word.relation == "nmod:poss" and after.low != "own":
        yield Cut(index, index + 1, _NEVER if before and before.low == "of" else 0.025)
    elif (word.low in ("is", "are") and word.relation == "aux" and head.tag == "VBG" and index) or (
        word.low in ("has", "have") and word.relation == "aux" and after.low.endswith("ed") and index
    ):
        yield Cut(index, index + 1, 0.012)
    elif word.low in ("is", "are", "was", "were") and word.relation == "aux:pass" and index:
        if not any(words[child].relation in ("obj", "xcomp", "ccomp") for child in head.children):
            yield Cut(index, index + 1, 0.03)
    elif word.low == "that" and word.relation == "mark" and before and before.lemma in ("say", "announce", "warn"):
        yield Cut(index, index + 1, 0.004)
    elif (start := _description_start(words, index)) is not None:
        yield Cut(start, index + 1, 0.004 if word.low in lists.TITLES else 0.012)
    elif _is_given_name(word, after, story):
        if not before or not before.text.istitle() or before.low in lists.TITLES or before.pos != "PROPN":
            yield Cut(index, index + 1, 0.004)
    elif word.relation in ("amod", "compound") and word.head > index and word.first == index:
        yield Cut(
            index,
            index + 1,
            _modifier_risk(word, before, after, head)
            + _NEVER * (bonded and word.low not in lists.IDLE_ADJECTIVES)
            + 0.05 * bonded,
        )


def _description_start(words: Sequence[Word], index: int) -> int | None:
    """Where "former trade adviser" begins, if it ends at `index` and a person's name follows."""
    word, name = words[index], words[index + 1]
    if (
        not name.text[0].isupper()
        or name.pos != "PROPN"
        or name.habits.name < 80
        or name.low in lists.TITLES | lists.NOT_SURNAMES
    ):
        return None
    start = index - 2 if index > 1 and words[index - 2].low == "secretary" and words[index - 1].low == "of" else index
    if words[start].low not in lists.TITLES and not (
        word.text.islower() and lists.ROLE.search(word.low) and word.pos == "NOUN"
    ):
        return None
    while (
        start
        and not words[start - 1].comma
        and words[start - 1].relation in lists.BEFORE_A_NOUN
        and words[start - 1].head >= start
    ):
        start -= 1
    before = words[start - 1] if start and not words[start - 1].comma else None
    return (
        None
        if before and (before.low in ("as", "be", "is", "was") or before.pos in ("PROPN", "NOUN", "ADJ"))
        else start
    )


def _modifier_risk(word: Word, before: Word | None, after: Word, head: Word) -> float:
    if head.pos not in ("NOUN", "PROPN") or word.low in lists.TELLING_ADJECTIVES or word.tag in ("JJR", "JJS", "CD"):
        return _NEVER
    if word.low in lists.IDLE_ADJECTIVES and word.text.islower():
        return 0.008
    if not word.text.islower() or not before or is_verbal(word) or word.low.endswith("s") or before.pos == "CCONJ":
        return _NEVER
    if word.habits.verb > 15 or (before.low == "to" and word.pos != "ADJ") or word.low.endswith("ing"):
        return _NEVER
    if after.pos not in ("NOUN", "PROPN", "ADJ") or (after is head and is_verbal(head) and head.relation == "root"):
        return _NEVER
    tied = usage("en").bonded(before.low, word.low) or before.pos in ("NOUN", "NUM")
    return (0.03 if word.pos == "ADJ" else 0.05 if after is not head else 0.075) + 0.06 * tied


def _is_given_name(word: Word, surname: Word, story: str) -> bool:
    """Whether the story calls this person by the surname alone, and nobody else by it."""
    name = re.sub("'s$", "", surname.text)
    if not (word.text.istitle() and word.text.isalpha() and name[:1].isupper() and word.habits.name > 70):
        return False
    if (
        word.low in lists.NOT_GIVEN_NAMES | lists.TITLES
        or name.lower() in lists.NOT_SURNAMES
        or surname.habits.name < 85
    ):
        return False
    if surname.relation == "compound" or word.relation != "compound":
        return False
    before = {part[-20:].rpartition(" ")[2] for part in story.split(f" {name}")[:-1]} - {word.text}
    others = {other.strip(".").lower() for other in before if other.istitle()}
    known = {other for other in others if usage("en").of(other).name > 70} - lists.TITLES
    alone = any(other.islower() or other[-1:] in ".,”" for other in before) or f"\n{name}" in story
    famous = surname.habits.kept > 40 and not usage("en").bonded(word.low, name.lower())
    return not known and (alone or famous) and (surname.habits.kept < 45 or word.habits.kept < 30)


def _inner_phrase(words: Sequence[Word], index: int, first: int, stop: int) -> Iterator[Cut]:
    """A whole modifier that other words follow: a prepositional phrase, a clause, an apposition or a conjunct."""
    word = words[index]
    start, end = word.first, word.last + 1
    if word.relation not in lists.MODIFIERS or word.head == index or start < first or end >= stop:
        return
    if any(not start <= words[n].head < end for n in range(start, end) if n != index):
        return
    if word.head > index:
        if start == first and words[end - 1].comma and word.relation in ("obl", "advcl", "advmod", "obl:tmod"):
            needed = any(later.low in ("they", "their", "them", "it") for later in words[end:stop])
            yield Cut(start, end, 0.012 + 0.12 * needed)
        return
    start -= word.relation == "conj" and words[start - 1].pos == "CCONJ"
    if start > first:
        following, in_subject = words[end], words[word.head].relation.startswith("nsubj")
        risk = _trailing_risk(words, word, start, first) + _ending_risk(words, start, first)
        if in_subject and (is_verbal(following) or following.pos == "ADV"):
            yield Cut(start, end, risk + 0.02 * (not words[start - 1].comma))
        elif following.low in ("after", "amid", "over", "as") or (
            word.pos == "PROPN" and words[start].low in ("in", "at")
        ):
            yield Cut(start, end, risk + (0.02 if following.pos in ("ADP", "SCONJ", "PART") else _NEVER))


def _tail(words: Sequence[Word], start: int, first: int, stop: int) -> Iterator[Cut]:
    """Everything from the start of a modifier on."""
    if (
        start > first + 2
        and start + 1 < stop
        and lists.TIME_APART.fullmatch(f"{words[start].low} {words[start + 1].low}")
    ):
        if words[start - 1].pos in ("NOUN", "PROPN"):
            yield Cut(start, stop, 0.015 + _ending_risk(words, start, first))
        return
    if start == first or not (words[start - 1].comma or words[start].pos not in ("NOUN", "PROPN", "ADJ", "NUM")):
        return
    kept, opener = range(first, start), words[start]
    top = start + (opener.pos == "CCONJ" and start + 1 < stop)
    while words[top].head > top and words[words[top].head].first >= start and words[top].head < stop:
        top = words[top].head
    hanging = [
        word
        for word in words[start:stop]
        if word.head in kept and word.relation not in lists.MODIFIERS | {"cc", "punct"}
    ]
    orphans = [word for word in words[first:start] if start <= word.head < stop]
    verbs = [n for n in kept[1:] if is_verbal(words[n]) and words[n - 1].low not in lists.RELATIVES | {"to"}]
    risk = _trailing_risk(words, words[top], start, first) + _ending_risk(words, start, first)
    compares = any(word.low == "than" for word in words[start:stop]) and any(
        word.tag in ("JJR", "RBR") for word in words[first:start]
    )
    if compares or _leaves_a_clause_open(words[first:start], words[start:stop]):
        return
    if hanging:
        risk += 0.08 if verbs and verbs[-1] < start - 1 and words[verbs[-1]].lemma not in lists.SAYING else _NEVER
    if orphans:  # The main verb goes, unless the parser missed an earlier one.
        has_own = (
            any(words[n].tag in ("VBZ", "NNS") and n < start - 1 for n in verbs) and words[first].relation != "mark"
        )
        risk += 0.04 if has_own else _NEVER
    yield Cut(start, stop, risk)


def _leaves_a_clause_open(kept: Sequence[Word], dropped: Sequence[Word]) -> bool:
    """Whether "says", "but" or "urges" has begun a clause whose verb would go. This does not trust the parse."""
    for back, word in enumerate(reversed(kept)):
        if word.low in lists.JOINERS or (is_verbal(word) and word.lemma in lists.SAYING):
            return back > 0 and any(map(is_verbal, dropped)) and dropped[0].low not in lists.CIRCUMSTANCES
        if is_verbal(word) and word.relation != "nsubj":
            awaits = word.lemma in lists.LEADS_TO_A_VERB - lists.LIGHT_VERBS
            return awaits and any(a.low == "to" and b.tag == "VB" for a, b in pairwise(dropped))
    return False


def _trailing_risk(words: Sequence[Word], word: Word, start: int, first: int) -> float:
    opener, before, head = words[start], words[start - 1], words[word.head]
    verbs = {w.lemma for w in words[first:start] if is_verbal(w)}
    if {opener.text, before.text} & {"—", "–", "--"}:
        return _NEVER
    if opener.pos == "AUX" or (opener.tag in ("VBZ", "VBP") and not before.comma):
        return _NEVER
    if lists.TIME_APART.fullmatch(f"{before.low} {opener.low}") and words[start - 2].low not in ("for", "in"):
        return _NEVER
    if opener.low == "to" and verbs & lists.LEADS_TO_A_VERB - lists.LIGHT_VERBS:
        return _NEVER
    if (before.comma or word.relation == "conj") and any(w.low in lists.PAIRING for w in words[first:start]):
        return _NEVER
    if word.relation == "conj":
        if is_verbal(word) and is_verbal(head) and (before.comma or opener.pos == "CCONJ"):
            return 0.01 + 0.04 * (opener.low in ("but", "or"))
        return 0.07 if opener.low == "and" and head.pos == word.pos and head.relation != "nsubj" else _NEVER
    if before.comma:
        if before.lemma in lists.SAYING or before.pos in ("ADJ", "CCONJ") or "leave" in verbs:
            return _NEVER
        return 0.08 if word.relation == "appos" and head.pos != "PROPN" and not verbs else 0.01
    if word.relation in ("advcl", "acl", "acl:relcl"):
        if opener.low == "to":
            return _NEVER if not verbs or verbs & lists.LEADS_TO_A_VERB or before.low in lists.GENERIC else 0.05
        if opener.low in lists.RELATIVES or (word.relation == "acl:relcl" and opener.low in ("he", "she", "they")):
            return 0.04 + 0.1 * (head.pos != "PROPN" and not verbs) + 0.15 * (before.low in lists.GENERIC)
        if opener.low in lists.LOOSE_MARKS and word.relation == "advcl":
            return _NEVER if verbs & lists.COMPLETED_BY.get(opener.low, frozenset()) - {"take", "have"} else 0.012
        if opener.tag in ("VBG", "VBN") and verbs and not verbs & lists.NEEDS_MORE and not is_verbal(before):
            return 0.05 + 0.15 * (before.low in lists.GENERIC)
    if opener.low not in lists.PREPOSITIONS or (
        opener.low == "of" and (before.low in lists.PARTITIVES or before.pos != "NOUN")
    ):
        return _NEVER
    if verbs & lists.COMPLETED_BY.get(opener.low, frozenset()):
        return 0.25
    in_name = before.text[0].isupper() and word.text[0].isupper() and opener.low in ("for", "on", "of")
    if opener.low == "of" and (in_name or usage("en").bonded(before.low, "of")):
        return 0.16
    return lists.PREPOSITIONS[opener.low] + 0.1 * (before.low in lists.GENERIC) + 0.06 * in_name + 0.03 * (not verbs)


def _ending_risk(words: Sequence[Word], start: int, first: int) -> float:
    """How badly the word before a cut wants what follows it."""
    before, opener = words[start - 1], words[start]
    if before.comma:
        return 0.0
    if before.pos in ("ADP", "DET", "CCONJ", "SCONJ", "AUX", "PART") and before.relation != "compound:prt":
        return _NEVER
    if before.lemma in lists.SAYING and before.pos == "VERB":
        return _NEVER
    if before.text[-1] in "'\"" or (before.pos == "PROPN" and before.text[0].isupper()):
        return 0.0
    risk = (0.12 if before.pos == "VERB" else 0.06) * usage("en").bonded(before.low, opener.low)
    alone = before.pos == "VERB" or (is_verbal(before) and not any(map(is_verbal, words[first : start - 1])))
    if alone and before.low not in usage("en").words:
        return 0.3
    if alone or before.pos in ("ADJ", "ADV", "NUM", "ADP"):
        return risk + (0.02 if before.habits.last >= 28 else 0.09 if before.habits.last >= 14 else 0.3)
    return risk + (0.0 if before.habits.last >= 18 else 0.03 if before.habits.last >= 9 else 0.1)
