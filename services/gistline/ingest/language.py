"""Which language an article is in. Its text decides."""

import re

_HAN = re.compile(r"[\u3400-\u9fff]")
_WORD = re.compile(r"[A-Za-z]+")


def detect_language(title: str, text: str, tag: str | None) -> str:
    sample = f"{title}\n{text[:600]}"
    return "zh" if len(_HAN.findall(sample)) > len(_WORD.findall(sample)) / 2 else "en"
