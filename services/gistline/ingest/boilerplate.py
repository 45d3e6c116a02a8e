"""Takes out what a site puts around its news. The sentences that stay are unchanged."""

import re

from gistline.ingest.notices import ADDRESS, BUTTON, CHINESE_CUES, CUES, LABEL, REPORTED, SELF, SUBJECT

_CUES = {key: re.compile(pattern) for key, pattern in CUES.items()}
_ALL_CUES = _CUES | {key: re.compile(pattern) for key, pattern in CHINESE_CUES.items()}
_HAN = re.compile(r"[\u3400-\u9fff]")
_SENTENCE_END = re.compile(r"(?<=[.!?…]\s)|(?<=[.!?][\"”’]\s)|(?<=[。！？])(?![”」])")
_LONGEST_NOTICE = 400
_LONGEST_LABELLED = 1_000
_SITE_SUFFIX = re.compile(r"(.{8,})(?: [-|–—] | ?[|_] ?)(.{2,60})")
_NOT_LETTERS = re.compile(r"^the |[\W_]+")


def without_boilerplate(text: str) -> str:
    """`text` without repeated paragraphs, and without disclaimers, cookie notices, paywall lines and their like."""
    lowered = text.lower()
    cues = {key: cue for key, cue in (_ALL_CUES if _HAN.search(text, 0, 500) else _CUES).items() if key in lowered}
    seen = set()
    kept = []
    for paragraph, lower in zip(text.split("\n"), lowered.split("\n"), strict=True):
        if bare := lower.strip():
            if bare in seen:
                continue
            seen.add(bare)
            if found := [cue for key, cue in cues.items() if key in bare]:
                paragraph = _without_notices(paragraph, found)
                if not paragraph:
                    continue
        kept.append(paragraph)
    rest = "\n".join(kept).strip()
    return "" if len(text) <= _LONGEST_LABELLED and _is_all_notice(lowered, rest.lower()) else rest


def _is_all_notice(body: str, rest: str) -> bool:
    """Whether `rest`, what the cues left of a short `body`, is only the site speaking."""
    sentences = (part.strip() for line in rest.split("\n") for part in _SENTENCE_END.split(line))
    for sentence in filter(None, sentences):
        if REPORTED.search(sentence) or not (SELF.search(sentence) or BUTTON.fullmatch(sentence)):
            return False
    return bool(SUBJECT.search(body))


def _without_notices(paragraph: str, cues: list[re.Pattern[str]]) -> str:
    sentences = _SENTENCE_END.split(paragraph)
    lowered = [sentence.strip().lower() for sentence in sentences]
    notices = [_may_be_notice(sentence) and any(cue.search(sentence) for cue in cues) for sentence in lowered]
    if not any(notices):
        return paragraph
    if notices[0] and LABEL.match(lowered[0]) and len(paragraph) <= _LONGEST_LABELLED:
        return ""
    for step in (1, -1):
        for index in range(len(sentences))[::step][1:]:
            if notices[index - step] and _may_be_notice(lowered[index]) and ADDRESS.search(lowered[index]):
                notices[index] = True
    return "".join(sentence for sentence, notice in zip(sentences, notices, strict=True) if not notice).strip()


def _may_be_notice(sentence: str) -> bool:
    return len(sentence) <= _LONGEST_NOTICE and not REPORTED.search(sentence)


def without_site_name(title: str, site: str) -> str:
    """`title` without an ending such as " - CBS News", where that names `site`, a source or a domain."""
    parts = _SITE_SUFFIX.fullmatch(title)
    if not parts:
        return title
    ending = _letters(parts[2])
    # Google News ends every title with the name of the outlet that it took it from.
    named = ending in (_letters(site), _letters(site.partition(".")[0])) or site in ("Google News", "google.com")
    return parts[1].rstrip() if ending and named else title


def _letters(name: str) -> str:
    return _NOT_LETTERS.sub("", name.lower())
