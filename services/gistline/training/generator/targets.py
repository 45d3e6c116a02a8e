"""An editor's phrase as the pieces that the generator should write."""

import re
from collections.abc import Container

from gistline.languages import pieces

_QUOTES = re.compile(r"""["“”「」『』]|(?<!\w)['‘](?!s\b)|(?<![\ws])['’]|(?<=[^\Ws])['’](?!\w)""")
_PAUSE = re.compile(r"(?<=[\u3400-\u9fff]) +(?=[\u3400-\u9fff])")


def target_forms(language: str, phrase: str, story_forms: Container[str]) -> tuple[str, ...]:
    """Cut as the story is cut wherever that is possible, since only then can a word be copied."""
    text = _PAUSE.sub("，", _QUOTES.sub("", phrase).strip()).rstrip("!！。")
    spans = set(pieces.spans(language, text))
    inner = {at for at in range(1, len(text)) if not text[at - 1].isascii() and not text[at].isascii()}
    cuts = sorted({0, *inner, *(at for span in spans for at in span)})
    best: dict[int, tuple[int, tuple[str, ...]]] = {0: (0, ())}
    for position, end in enumerate(cuts[1:], 1):
        ways = []
        for start in cuts[:position]:
            cost, forms = best[start]
            form = pieces.form(text[start:end])
            if form.isspace():
                ways.append((cost, forms))
            elif form in story_forms:
                ways.append((cost + 1, (*forms, form)))
            elif (start, end) in spans or start == cuts[position - 1]:
                ways.append((cost + 3, (*forms, form)))
        best[end] = min(ways)
    return best[cuts[-1]][1]
