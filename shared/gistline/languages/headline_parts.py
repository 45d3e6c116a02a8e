"""Where punctuation and spelling alone show that a headline may be cut, whatever its language."""

import re
from typing import NamedTuple

_QUOTED = re.compile(
    r'„[^“”"]*[“”"]|“[^”]*”|”[^”]*”|"[^"]*"|«[^»]*»|»[^«»]*[«»]|「[^」]*」|『[^』]*』|《[^》]*》|\([^)]*\)|（[^）]*）'
    r"|\[[^\]]*\]|(?<!\w)[‘'‚][^‘’']*(?:(?<=\w)['’](?=\w)[^‘’']*){0,3}[’'‘](?!\w)"
)
_UNPAIRED = re.compile(r'[„“”«»「」『』《》()（）\[\]]|(?<![\u0590-\u05ff])"|"(?![\u0590-\u05ff])|(?<!\w)[‘‚]')
_BREAK = re.compile(
    r"\s?:\s|：|\s[-–—|•·]+\s(?!\w+[,(])|[;；。।۔]\s?|(?<=[?!؟])\s(?![?!])|(?<=[？！])|(?<=[^\W\d]{5})\.\s"
    r"|(?<=[\u3040-\u30ff\u3400-\u9fff」』])\s(?=[\d\u3040-\u30ff\u3400-\u9fff「『])"
    r"|(?<=[\uac00-\ud7af])(?:…|\.{3})\s?(?=\S)"
)
_PAUSE = re.compile(r"[,،;:…](?!\d)|\.{3}|\s[-–—]\s")
_LOOSE_END = " ,，、;；:：-–—。।۔"
_FIRST_WORD = re.compile(r"[¿¡]?(\w+)")
_INITIALS = re.compile(r"(?:\b\w\.){2}$|\b\w{1,2}\.$")
_NOUN_SCRIPT = re.compile(r"[\d\u30a1-\u30ff\u3400-\u9fff々]+")
_SLIGHT = re.compile(r"[\u3041-\u309f]+|[\u0590-\u06ff\u0900-\u0eff]{1,2}|[^\u3400-\u9fff]")
_DOTTED = {"tr": "İ", "az": "İ"}

ELLIPSES = ("…", "...")
QUESTION_ENDS = ("?", "？", "؟")
CONJUNCTIONS = frozenset("et y e i und og och și ve dan ja és и і та και".split())
"""Words for "and", which may join a noun phrase to the next."""
NOUN_LINKS = frozenset("の")
"""Words that join two nouns in a script that has no capitals to learn them from."""


class Part(NamedTuple):
    start: int
    end: int
    mark: str
    """The punctuation that parts it from the next, if any."""
    may_quote: bool = False
    """A colon follows at once. French sets a space before it, and always puts a speaker's words in quotes."""

    @property
    def announces(self) -> bool:
        """Whether it may name the subject or the speaker of the next."""
        return self.mark in (":", "：")

    @property
    def has_dash(self) -> bool:
        return self.mark.startswith(("-", "–", "—", "•", "·"))


def parts_of(headline: str) -> list[Part]:
    """What colons, dashes and full stops part, outside quotations. A comma may part anything, and so is no break."""
    masked = _QUOTED.sub(lambda quote: quote[0][0] + "_" * (len(quote[0]) - 2) + quote[0][-1], headline)
    parts, start = [], 0
    for found in _BREAK.finditer(masked):
        if found.start() > start:
            parts.append(Part(start, found.start(), found[0].strip(), found[0][0] in ":："))
        start = found.end()
    return [*parts, Part(start, len(headline), "")] if start < len(headline) else parts


def is_quotation(text: str) -> bool:
    return bool(_QUOTED.fullmatch(text.strip(_LOOSE_END + ".!")))


def is_plain(text: str, *, quotations: bool = False) -> bool:
    """Whether no comma or the like parts it. With `quotations`, what those hold does not count."""
    return not _PAUSE.search(_QUOTED.sub("", text) if quotations else text)


def is_cut_off(text: str) -> bool:
    """Whether it ends in an ellipsis, or leaves a quotation or a bracket open."""
    return text.endswith(ELLIPSES) or bool(_UNPAIRED.search(_QUOTED.sub("", text)))


def as_headline(text: str, code: str) -> str:
    """With a capital first, and no loose punctuation."""
    text = text.strip(_LOOSE_END)
    if not _INITIALS.search(text):
        text = text.removesuffix(".")
    first = _FIRST_WORD.match(text)
    if not first or not first[1].islower():
        return text
    at = first.start(1)
    return text[:at] + (_DOTTED.get(code, "I") if text[at] == "i" else text[at].title()) + text[at + 1 :]


def is_written_as_noun(word: str) -> bool:
    """Japanese writes its nouns in kanji or katakana, and its grammar in hiragana."""
    return bool(_NOUN_SCRIPT.fullmatch(word)) and not word.isdigit()


def is_slight(word: str) -> bool:
    """Whether its spelling alone shows it to be a particle or the like."""
    return bool(_SLIGHT.fullmatch(word))


def has_case(word: str) -> bool:
    return word[0].title() != word[0].lower()
