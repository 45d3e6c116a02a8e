"""Punctuation marks, in every script at once, and the last touches that make a phrase a headline."""

import re

QUESTION_MARKS = ("?", "？")
PERCENT_SIGNS = ("%", "％")
JOINING_MARKS = frozenset({"'s", "'", *",;:，、："})
"""These may stand only between two words."""
LABEL_BAR = "｜"
"""Parts a title from its label, whichever bar the site used."""
TITLE_MARKS = ("《", "》")
STRAIGHT_QUOTES = str.maketrans("‘’“”", "''\"\"")
PASSAGE = re.compile(r"[^\n.!?。！？]+[\n.!?。！？]*")
"""Roughly a sentence, found more cheaply."""
SENTENCE = re.compile(r"\S.*?(?:[.!?…](?=\s)|[。！？]|$)")
MARKS = re.compile(r"[!-/:-@\[-`{-~\u2010-\u2027\u3001-\u3011\uff01-\uff0f\uff1a-\uff1f\ud800-\udfff]+")
"""Unlike `\\W`, it leaves the vowel signs of many scripts."""
LAST_BREAK = re.compile(r"[\s，。；、][^\s，。；、]*$")
FULL_STOP = re.compile(r"[。！？；!?;]|[a-z]{4}\.\s")
CLAUSE_END = re.compile(r"[，。；：！？、“”「」《》（）【】\u3000—;:!?\n]|[.,](?:\s|$)|(?<=[^\x00-\x7f]) ")
PAUSE = re.compile(
    r"[:;,!] |(?<=\?) | [-–—]+ |—|(?<=[a-z]{3})\. |(?:\.{3}|[…，；：︰！。\u3000]) ?"
    r"|(?<=[\u3400-\u9fff」》]) (?=\S)|(?<=\S) (?=[\u3400-\u9fff「《])"
)
"""Where a headline may fall into parts."""

_QUOTES = re.compile(r"""["“”「」『』]|(?<!\w)['‘](?!s\b)|(?<![\ws])['’]|(?<=[^\Ws])['’](?!\w)""")
_HAN_SPACE = re.compile(r"(?<=[\u3400-\u9fff]) +(?=[\u3400-\u9fff])")
_PAIRS = tuple(zip("“「｢『《〈(（【[", "”」｣』》〉)）】]", strict=True))
_LONE_QUOTE = re.compile(r"(?<!\w)['‘](?=\w)|(?<=[^\ss])['’](?!\w)")
_QUOTATION = re.compile(r"[“「]([^“”「」]*[\u3400-\u9fff][^“”「」]*)[”」]")
_FIRST_WORD = re.compile(r"""^['"‘“]?[a-z]+(?=[-'’ ,:]|$)""")
_WIDE_PAUSE = re.compile(r"(?<=[^\x00-\u2fff])\s(?=[^\x00-\u2fff])|\u3000")
_LOOSE_END = " \u3000,，、;；:：-–—。!！…"


def with_plain_marks(text: str) -> str:
    """Of the same length, for a tokenizer: straight quotes, and a comma for a space in a script that has no spaces."""
    return _WIDE_PAUSE.sub("，", text).translate(STRAIGHT_QUOTES)


def tidy(text: str) -> str:
    """`text` as a headline, with single spaces."""
    return trim(" ".join(text.split()))


def trim(text: str) -> str:
    """`text` with no loose punctuation at its ends, and a capital first. Empty if a quotation is left open."""
    text = text.strip(_LOOSE_END)
    if quoted := _QUOTATION.fullmatch(text):
        text = quoted[1].strip(_LOOSE_END)
    if text.endswith(".") and not re.search(r"\b(?:[A-Za-z]\.){2}$|\b[JS]r\.$", text):
        text = text.rstrip(". ")
    text = re.sub(r"""[,.:](?=['"’”]$)""", "", text)
    opened = [quote.start() == 0 or not text[quote.start() - 1].strip() for quote in _LONE_QUOTE.finditer(text)]
    unclosed = sum(opened) > len(opened) - sum(opened) + len(re.findall(r"s['’](?!\w)", text))
    if unclosed or 2 * sum(opened) < len(opened) or text.count('"') % 2:
        return ""
    if any(text.count(left) != text.count(right) for left, right in _PAIRS):
        return ""
    return _FIRST_WORD.sub(lambda word: word[0].title(), text)


def unquoted(phrase: str) -> str:
    """An editor's phrase without quotation marks or a final stop, and with a comma for a space that marks a pause."""
    return _HAN_SPACE.sub("，", _QUOTES.sub("", phrase).strip()).rstrip("!！。")
