"""Fills the templates. Every value is escaped, so article text stays text."""

import re
from datetime import UTC, datetime, timedelta
from functools import partial
from zoneinfo import ZoneInfo

import jinja2
from fastapi import Request, Response
from markupsafe import Markup

from gistline.domain.subject import SECTIONS
from gistline.languages.grams import says_more
from gistline.languages.locales import direction, own_name
from gistline.web.opening import first_sentence
from gistline.web.parameters import link

# XML cannot hold these, even escaped; and the bidirectional overrides would reorder the text around them.
_UNPRINTABLE = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff\u202a-\u202e\u2066-\u2069]")
_WEB_ADDRESS = re.compile(r"https?://[^\s/]", re.IGNORECASE)


def render(request: Request, template: str, *, media_type: str = "text/html", **values: object) -> Response:
    text = _TEMPLATES.get_template(template).render(
        request=request,
        link=partial(link, request),
        now=datetime.now(UTC),
        zone=ZoneInfo(request.app.state.timezone),
        **values,
    )
    return Response(_UNPRINTABLE.sub("", text), media_type=media_type)


def _counted(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def _duration(span: timedelta) -> str:
    minutes = max(int(span.total_seconds() // 60), 1)
    if minutes < 60:
        return f"{minutes} min"
    return f"{minutes // 60} h" if minutes < 48 * 60 else f"{span.days} days"


_TEMPLATES = jinja2.Environment(
    loader=jinja2.PackageLoader("gistline.web"),
    autoescape=True,
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_TEMPLATES.filters["duration"] = _duration
_TEMPLATES.filters["counted"] = _counted
_TEMPLATES.filters["first_sentence"] = first_sentence
_TEMPLATES.filters["own_name"] = own_name
_TEMPLATES.filters["lang_and_dir"] = lambda code: Markup('lang="{}" dir="{}"').format(code, direction(code))
_TEMPLATES.tests["web_address"] = lambda url: bool(url and _WEB_ADDRESS.match(url))
_TEMPLATES.tests["saying_more_than"] = says_more
_TEMPLATES.globals.update(timedelta=timedelta, sections=SECTIONS)
