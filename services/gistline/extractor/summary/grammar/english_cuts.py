"""What an English phrase might do without, each cut with the signs that tell how risky it is.

The parser is often wrong about headlines, so the signs come from the habits of the words as well as from the parse.
A sign that starts with "!" is a known danger, which training takes for one until labels show otherwise.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from gistline.extractor.summary.grammar import english_lists as lists
from gistline.extractor.summary.grammar.english_risks import flagged
from gistline.extractor.summary.grammar.english_words import Word
from gistline.extractor.summary.usage import usage

_FUNCTION_WORDS = ("ADP", "DET", "CCONJ", "SCONJ", "AUX", "PART")
_LONGEST_START = 24
"""What comes before a tail cannot be cut down to a summary if it has more words."""


class Omission(NamedTuple):
    start: int
    stop: int
    signs: list[str]


def cuts_of(words: Sequence[Word], first: int, stop: int, story: str) -> Iterator[Omission]:
    """The cuts among the words from `first` to `stop`, counted from `first`."""
    run = range(first, stop)
    negation = next((n for n in run if words[n].low in lists.NEGATIONS or words[n].low.endswith("n't")), stop)
    extreme = next((n for n in run if words[n].tag == "JJS" or lists.EXTREME.fullmatch(words[n].low)), stop)
    for index in run:
        idle = (
            *_asides(words, index),
            *_small_words(words, index),
            *_names(words, index, story),
            *_own_plan(words, index),
        )
        telling = (
            *_modifier(words, index),
            *_inner_phrase(words, index, first, stop),
            *_tail(words, index, first, stop),
        )
        for place, (start, end, signs) in enumerate((*idle, *telling)):
            inside = first <= start < end <= stop and end - start < stop - first
            if not inside or words[end - 1].quoted or (start > first and words[start - 1].quoted):
                continue
            before = words[start - 1]
            if start > first and end < stop:
                if words[end - 1].comma != before.comma and (before.comma or words[start].text[0] != "("):
                    continue
                start -= before.low in ("a", "an") and (before.low == "an") != (words[end].low[:1] in "aeiou")
            if place >= len(idle) and not before.comma and words[start].low not in lists.CIRCUMSTANCES:
                # "Won't travel to Kell" does not mean "won't travel", nor "first senator to resign" "first senator".
                signs += flagged("!", negated=negation < start, extreme=extreme < start)
            yield Omission(start - first, end - first, signs)


def _asides(words: Sequence[Word], index: int) -> Iterator[Omission]:
    """Times, brackets and quoted adjectives."""
    if words[index].text[0] not in "'\"(" and not lists.TIME_OPENER.fullmatch(words[index].low):
        return
    before = words[index - 1] if index else None
    for stop in range(index + 1, min(index + 4, len(words)) + 1):
        after = words[stop] if stop < len(words) else None
        opens = not before or (before.pos not in ("ADP", "DET", "ADJ") and before.low not in lists.BEFORE_A_DAY)
        closes = not after or words[stop - 1].head != stop or after.pos in ("VERB", "AUX")
        if opens and closes and lists.TIME.fullmatch(" ".join(w.low for w in words[index:stop])):
            yield Omission(index, stop, ["idle", "time", *flagged("time ", ends=not after)])
        elif words[index].text[0] in "'\"" and words[stop - 1].text[-1] in "'\"" and before and after:
            if after.pos == "NOUN" and words[stop - 1].relation in ("amod", "conj") and not after.verbal:
                yield Omission(index, stop, ["word", "word quoted"])
        elif words[index].text[0] == "(" and words[stop - 1].text.endswith(")"):
            yield Omission(index, stop, ["idle", "brackets"])


def _small_words(words: Sequence[Word], index: int) -> Iterator[Omission]:
    """What headlines leave out: articles, possessives, auxiliaries and idle adverbs."""
    word, head = words[index], words[words[index].head]
    if index + 1 == len(words) or word.comma:
        return
    before, after = words[index - 1].low if index else "", words[index + 1]
    kind = None
    if word.pos == "AUX":
        if (
            not index
            or words[0].tag.startswith("W")
            or words[index - 1].pos in ("PRON", "AUX", "PART")
            or before == "not"
        ):
            return
        if head.relation not in ("root", "ccomp", "conj") or words[-1].text.endswith("?"):
            return
        if word.low in ("is", "are") and word.relation == "aux" and head.tag == "VBG":
            kind = "progressive"
        elif word.low in ("has", "have") and word.relation == "aux" and after.low.endswith("ed"):
            kind = "perfect"
        elif word.low in ("is", "are", "was", "were") and word.relation == "aux:pass":
            is_bare = not any(words[child].relation in ("obj", "xcomp", "ccomp") for child in head.children)
            kind = "passive" if is_bare else None
    elif word.low in ("a", "an", "the") and word.relation == "det":
        idiom = after.low in lists.WITH_AN_ARTICLE or after.pos == "NUM" or after.tag in ("JJR", "RBR")
        # In "Vote a blow to Dunn", the article stands for the verb.
        idiom |= (
            index > 1 and words[index - 1].pos in ("NOUN", "PROPN", "ADV") and not any(w.verbal for w in words[:index])
        )
        kind = None if idiom or (before in ("of", "such", "half") and after.text.istitle()) else "article"
    elif word.low in lists.IDLE_ADVERBS and word.relation == "advmod" and not before.endswith(("not", "n't")):
        kind = "adverb"
    elif word.low in ("his", "her", "its", "their") and word.relation == "nmod:poss":
        kind = None if before == "of" or after.low == "own" else "possessive"
    elif word.low == "that" and word.relation == "mark" and index and words[index - 1].lemma in lists.SAYING:
        kind = "that"
    if kind:
        yield Omission(index, index + 1, ["idle", kind])


def _own_plan(words: Sequence[Word], index: int) -> Iterator[Omission]:
    """The saying in "Dunn said on Monday that she will resign"."""
    says = index and words[index].relation == "root" and words[index].lemma in ("say", "announce")
    if says and (said := lists.OWN_PLAN.match(" ".join(word.low for word in words[index + 1 : index + 8]))):
        yield Omission(index, index + 1 + len(said[0].split()), ["idle", "own plan"])


def _names(words: Sequence[Word], index: int, story: str) -> Iterator[Omission]:
    """What stands before a person's surname."""
    if index + 1 == len(words) or words[index].comma:
        return
    word, before = words[index], words[index - 1]
    titled = index > 0 and before.low in lists.TITLES
    opens_a_name = not index or titled or before.comma or before.pos != "PROPN" or not before.text.istitle()
    if (start := _description_start(words, index)) is not None:
        yield Omission(start, index + 1, ["idle", "title" if word.low in lists.TITLES else "role"])
    elif opens_a_name and _is_given_name(word, words[index + 1], story, titled=titled):
        yield Omission(index, index + 1, ["idle", "given name"])


def _modifier(words: Sequence[Word], index: int) -> Iterator[Omission]:
    """An adjective, noun, owner or adverb before its head."""
    word, head = words[index], words[words[index].head]
    if word.relation not in ("amod", "compound", "nmod:poss", "advmod") or word.head <= index or word.last != index:
        return
    start, after = word.first, words[index + 1]
    before = words[start - 1] if start else None
    is_idle = word.low in lists.IDLE_ADJECTIVES and word.text.islower()
    if word.comma or word.low in lists.TELLING_ADJECTIVES or word.tag in ("JJR", "JJS", "CD", "PRP$", "WRB", "RBR"):
        return
    if word.low.startswith(("anti-", "pro-", "non-", "ex-")) or (before and before.verbal and word.low.endswith("ing")):
        return
    if word.relation == "advmod" and (not word.low.endswith("ly") or word.low in lists.IDLE_ADVERBS):
        return
    in_name = word.low in lists.NOT_GIVEN_NAMES or (word.relation == "compound" and word.text[0].isupper())
    if (in_name and (after.text[0].isupper() or (before and before.low == "of"))) or (
        not is_idle and usage("en").bonded(word.low, after.low)
    ):
        return
    # The parser takes "Court rejects bid" for one noun phrase, so no subject and no verb may pass for a modifier.
    opens = not before or (before.low == "as" and after.low.endswith("s"))
    is_subject = word.relation == "compound" and (opens or after.verbal or usage("en").of(after.lemma).verb >= 20)
    may_be_a_verb = before and before.pos in ("NOUN", "PROPN", "ADV", "AUX") and not before.low.endswith("'s")
    is_verb = (word.verbal and word.low.endswith("s")) or (may_be_a_verb and (word.verbal or word.low.endswith("ed")))
    if is_subject or is_verb or words[start].pos in ("ADP", "PART") or any(w.verbal for w in words[start:index]):
        return
    kind = f"word {word.relation} {word.pos}"
    signs = ["word", kind, f"word before {after.pos}", f"word after {before.pos if before else 'nothing'}"]
    signs += [f"word kept {min(word.habits.kept // 10, 4)}", f"word of {head.relation}"]
    signs += flagged(
        "word ",
        opens=not before,
        all_of_subject=head.relation.startswith("nsubj") and after is head and head.first == start,
        idle=is_idle,
        capital=word.text[0].isupper(),
        hyphened="-" in word.low,
        several=start < index,
        one_of_many=after is not head,
        leaves_one=before and before.head == word.head and before.relation in ("amod", "compound"),
        weak_head=head.habits.kept < 15,
        of_a_name=head.text[0].isupper(),
    )
    signs += flagged(
        "!word ",
        verb=word.habits.verb > 30 and "-" not in word.low,
        participle=word.low.endswith("ing"),
        tied=before and usage("en").bonded(before.low, word.low),
        of_a_verb=after is head and head.verbal and word.relation != "advmod",
        of_an_empty_noun=head.lemma in lists.GENERIC,
        joined=before and before.pos == "CCONJ",
    )
    yield Omission(start, index + 1, signs)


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
        if before
        and (before.low in ("as", "be", "is", "was") or (before.pos in ("PROPN", "NOUN", "ADJ") and not before.verbal))
        else start
    )


def _is_given_name(word: Word, surname: Word, story: str, *, titled: bool) -> bool:
    """Whether a title tells who this is, or the story calls this person and nobody else by the surname alone."""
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
    return titled or (not known and (alone or famous) and (surname.habits.kept < 45 or word.habits.kept < 30))


def _inner_phrase(words: Sequence[Word], index: int, first: int, stop: int) -> Iterator[Omission]:
    """A whole modifier that other words follow: a prepositional phrase, a clause, an apposition or a conjunct."""
    word, head = words[index], words[words[index].head]
    start, end = word.first, word.last + 1
    if word.relation not in lists.MODIFIERS or word.head == index or start < first or end >= stop:
        return
    if any(not start <= words[n].head < end for n in range(start, end) if n != index):
        return
    if word.head > index:
        if start == first and words[end - 1].comma and words[start].pos not in ("NOUN", "PROPN"):
            needed = any(later.low in ("they", "their", "them", "it") for later in words[end:stop])
            yield Omission(start, end, ["opening", f"opening {word.relation}", *flagged("!opening ", needed=needed)])
        return
    start -= word.relation == "conj" and words[start - 1].pos == "CCONJ"
    after, in_subject = words[end], head.relation.startswith("nsubj")
    is_predicate = (after.verbal or after.pos == "ADV") and words[start].low not in lists.CIRCUMSTANCES
    goes_on = is_predicate if in_subject else after.low in lists.PREPOSITIONS or after.tag == "TO"
    if start > first and goes_on and _can_end(words[start - 1]) and (word.relation != "conj" or not in_subject):
        signs = ["inner", f"inner {word.relation} {in_subject}", f"inner then {'verb' if in_subject else after.low}"]
        signs += flagged("inner ", commas=words[start - 1].comma, name=word.pos == "PROPN", of_name=head.pos == "PROPN")
        yield Omission(start, end, signs + _edge(words, word, first, start))


def _can_end(word: Word) -> bool:
    if word.text in ("—", "–", "--", "-", "&") or (word.lemma in lists.SAYING and word.pos == "VERB"):
        return False
    if word.tag[0] == "W" or word.low.endswith("'s") or word.low in lists.NEVER_LAST:
        return False
    return word.pos not in _FUNCTION_WORDS or word.relation == "compound:prt"


def _tail(words: Sequence[Word], start: int, first: int, stop: int) -> Iterator[Omission]:
    """Everything from the start of a modifier on."""
    before, opener = words[start - 1], words[start]
    if not first + 2 <= start <= first + _LONGEST_START or not _can_end(before):
        return
    is_time = start + 1 < stop and lists.TIME_APART.fullmatch(f"{opener.low} {words[start + 1].low}")
    opens = opener.pos in ("ADP", "SCONJ", "CCONJ", "PART", "ADV") or opener.tag in ("VBG", "VBN", "PRP")
    if not (before.comma or is_time or opens or opener.low in lists.RELATIVES or opener.low in lists.PREPOSITIONS):
        return
    kept, dropped = words[first:start], words[start:stop]
    if any(word.low == "than" for word in dropped) and any(word.tag in ("JJR", "RBR") for word in kept):
        return
    if opener.low in ("how", "why", "what", "whether", "that") and any(w.lemma in lists.SAYING for w in kept[1:]):
        return
    fronted = kept[0].pos in ("SCONJ", "ADP") or kept[0].low in ("when", "instead", "even")
    subordinate = fronted and not any(word.comma for word in kept[:-1])
    if before.comma and (subordinate or kept[-2].low in lists.PAIRING):
        return
    asks = "?" in dropped[-1].text
    if asks and kept[0].tag[0] != "W" and kept[0].pos != "AUX":
        return  # The question is in what would go.
    top = start + (opener.pos == "CCONJ" and start + 1 < stop)
    while top < words[top].head < stop and words[words[top].head].first >= start:
        top = words[top].head
    verbs = [n for n in range(first + 1, start) if words[n].verbal and words[n - 1].low not in lists.RELATIVES]
    hanging = {word.relation for word in dropped if first <= word.head < start} - lists.MODIFIERS - {"cc", "punct"}
    orphans = any(start <= word.head < stop for word in kept)
    since = min(start - 1 - verbs[-1], 3) if verbs else "no verb"
    signs = [
        "tail",
        f"tail {words[top].relation}",
        f"tail since verb {since}",
    ]
    signs += [f"tail orphans {orphans} {bool(verbs)}", *(f"tail leaves {relation}" for relation in hanging)]
    signs += [f"tail keeps {_predicate(kept)}", f"tail drops {_predicate(dropped)} keeps {_predicate(kept)}"]
    signs += flagged(
        "tail ", short=len(dropped) < 3, long=len(dropped) > 8, of_a_part=first > 0, asks=asks, time=is_time
    )
    signs += flagged(
        "!tail ",
        argument=hanging,
        says_a_noun=any(
            w.lemma in lists.SAYING for w in words[max(verbs[-1] if verbs else 0, first + 1) : start - bool(verbs)]
        ),
        late_verb=before.comma and opener.verbal and opener.tag not in ("VBG", "VBN") and not verbs,
        open_clause=_leaves_a_clause_open(kept, dropped),
        subordinate=subordinate,
        after_comma=not before.comma and any(word.comma for word in kept[-3:]) and (not verbs or verbs[-1] < start - 3),
        list=before.comma and any(w.low in ("and", "or") or w.comma for w in dropped[:3]) and not opener.verbal,
        subject=before.relation in ("nsubj", "nsubj:pass"),
        later_clause=any(word.low in lists.CIRCUMSTANCES for word in kept[2:]) and not before.comma,
        verb_not_object=before.verbal and any(word.relation == "obj" and word.head == start - 1 for word in dropped),
        past_an_aside=before.pos in ("NOUN", "PROPN") and kept[-2].comma and bool(verbs),
        modifier=before.head >= start and before.relation in lists.BEFORE_A_NOUN,
        joiner=any(word.low in lists.JOINERS for word in words[max(verbs[-1] if verbs else 0, first + 1) : start]),
        relative=bool(verbs) and any(w.tag[0] == "W" for w in words[first + 1 : verbs[-1]]),
    )
    yield Omission(start, stop, signs + _edge(words, words[top], first, start))


def _predicate(run: Sequence[Word]) -> str:
    """The most that these words have of a main verb."""
    if any(word.verbal and word.relation == "root" for word in run):
        return "root"
    tags = {word.tag for word in run if word.verbal}
    return "finite" if tags - {"VB", "VBG", "VBN"} else "participle" if tags else "none"


def _edge(words: Sequence[Word], top: Word, first: int, start: int) -> list[str]:
    """How the words before a cut are tied to the modifier that goes, of which `top` is the head."""
    before, opener, kept = words[start - 1], words[start], words[first:start]
    verbs = {word.lemma for word in kept if word.verbal}
    last_verb = next((word.lemma for word in reversed(kept) if word.verbal), "")
    is_known = opener.low in lists.PREPOSITIONS or opener.low in lists.RELATIVES or opener.pos in ("CCONJ", "SCONJ")
    how = "to do" if opener.tag == "TO" else opener.low if is_known else opener.tag
    how = f"comma {opener.pos}" if before.comma else how
    ending = "verb" if before.verbal else "quote" if before.text[-1] in "'\"" else before.pos
    habit = sum(before.habits.last >= share for share in (6, 12, 20, 30, 45))
    signs = [f"opens {how}", f"opens {how} after {ending}", f"opens {how} on {words[top.head].pos}"]
    signs += [f"ends {before.tag}", f"ends as {before.relation}", f"ends often {habit}", f"ends {ending} {habit // 2}"]
    signs += [
        f"ends kept {min(before.habits.kept // 8, 5)} {ending == 'NOUN'}",
        f"ends on {before.lemma}",
        f"verb {last_verb}",
        f"verb {last_verb} {how}",
        *flagged("", comma=before.comma),
    ]
    joins = before.comma or opener.pos == "CCONJ"
    return signs + flagged(
        "!",
        completes=verbs & lists.COMPLETED_BY.get(opener.low, frozenset()),
        leads_on=opener.tag == "TO" and verbs & lists.LEADS_TO_A_VERB,
        needs_more=last_verb in lists.NEEDS_MORE and opener.low not in lists.CIRCUMSTANCES,
        bonded=not before.comma and usage("en").bonded(before.low, opener.low),
        empty_noun=before.low in lists.GENERIC,
        awaiting=before.lemma in lists.AWAITING,
        partitive=opener.low == "of" and (before.low in lists.PARTITIVES or before.pos != "NOUN"),
        in_name=before.text[0].isupper() and top.text[0].isupper() and opener.low in ("for", "on", "of", "and"),
        pair=any(word.low in lists.PAIRING if joins else (word.low, opener.low) == ("from", "to") for word in kept),
        definite=len(kept) > 2 and kept[-2].low == "the" and before.pos == "NOUN" and not joins,
        direction=opener.low in lists.DIRECTIONS,
        bare_noun=before.tag == "NN" and len(kept) > 2 and kept[-2 - (kept[-2].low == "a")].pos == "ADP" and not joins,
        bare_object=len(kept) > 1 and kept[-2].verbal and before.tag == "NN" and opener.low not in lists.CIRCUMSTANCES,
        time_apart=lists.TIME_APART.fullmatch(f"{before.low} {opener.low}"),
        rare_verb=before.verbal and before.low not in usage("en").words,
    )


def _leaves_a_clause_open(kept: Sequence[Word], dropped: Sequence[Word]) -> bool:
    """Whether "says", "but" or "urges" has begun a clause whose verb would go. This does not trust the parse."""
    for back, word in enumerate(reversed(kept[1:])):
        if word.low in lists.JOINERS or (word.verbal and word.lemma in lists.SAYING):
            return back > 0 and any(later.verbal for later in dropped) and dropped[0].low not in lists.CIRCUMSTANCES
        if (
            word.verbal
            and word.relation != "nsubj"
            and not (word.tag == "VBG" and kept[-back - 2].lemma in lists.SAYING)
        ):
            awaits = word.lemma in lists.LEADS_TO_A_VERB - lists.LIGHT_VERBS
            return awaits and any(a.low == "to" and b.tag == "VB" for a, b in pairwise(dropped))
    return False
