"""Which language an article is in. Its text decides, and its tag only breaks a tie."""

import re

import pycld2
import simplemma

_LINK = re.compile(r"https?://[!-~]*|\([\u3400-\u9fff ·]{1,20}\)")  # and a name glossed in Chinese
_HAN = re.compile(r"[\u3400-\u9fff]+")
_KANA = re.compile(r"[\u3041-\u30fa]")
_OTHER_SCRIPT = re.compile(r"[\u0370-\u1dff\uac00-\ud7af]")
_WORD = re.compile(r"[A-Za-zÀ-ÖØ-öø-ɏ]{2,}")
_ASTRAL = re.compile("[\ufdd0-\ufdef\U00010000-\U0010ffff]")  # CLD2 raises on the non-characters among these
_TAG = re.compile(r"[a-z]{2,3}\b")
_ISO_CODES = {"iw": "he", "jw": "jv"}
_SAMPLE = 300


def detect_language(title: str, text: str, tag: str | None) -> str:
    """An ISO 639 code, or `und` for letters of no known language and for an article that was all boilerplate."""
    if not title and not text:
        return "und"
    sample = _sample(title, text)
    if not sample.isascii():
        han = sum(map(len, _HAN.findall(sample)))
        kana = len(_KANA.findall(sample))
        # Chinese keeps names in Latin letters, so capitalised words say little against it.
        if han + kana and han + kana > sum(2 if word.islower() else 0.5 for word in _WORD.findall(sample)):
            if kana > han / 5:
                return "ja"
            if han > len(_OTHER_SCRIPT.findall(sample)):
                return "zh"
        sample = _ASTRAL.sub(" ", _HAN.sub(" ", sample))

    reliable, _, ranked = pycld2.detect(sample, isPlainText=True, bestEffort=True)
    code: str = _ISO_CODES.get(ranked[0][1]) or ranked[0][1].partition("-")[0]
    if code == "en":
        return code
    words = _WORD.findall(sample)
    if len(_OTHER_SCRIPT.findall(sample)) > len(words):
        return "und" if code in ("un", "xx") else code
    if code in ("un", "xx") or not reliable:
        tagged = _TAG.match((tag or "").lower().replace("_", "-"))
        return tagged[0] if tagged and tagged[0] != "zh" and words and not _reads_as_english(words) else "en"
    # CLD2 guesses wildly on a few words, and takes a list of names for any language.
    return "en" if _reads_as_english(words) else code


def _sample(title: str, text: str) -> str:
    """The title, the start and the middle, since a page may open with a menu or a quotation."""
    middle = max(_SAMPLE, len(text) // 2)
    return _LINK.sub(" ", f"{title[:_SAMPLE]}\n{text[:_SAMPLE]} {text[middle : middle + _SAMPLE]}")


def _reads_as_english(words: list[str]) -> bool:
    common = [word for word in words if word.islower()] or words
    known = sum(simplemma.is_known(word.lower(), lang="en") for word in common)
    if len(words) <= 2:
        return all(word.isascii() for word in words)
    return known > len(common) * 0.7
