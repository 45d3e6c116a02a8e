"""Notices that a site puts around its news."""


def without_boilerplate(text: str) -> str:
    return text


def without_site_name(title: str, names: list[str]) -> str:
    return title
