"""The manual's links lead somewhere, and it names every page and setting."""

import re
from dataclasses import fields
from pathlib import Path

from gistline.runtime.settings import Settings

ROOT = Path(__file__).parents[2]
DOCS = ROOT / "docs"


def links(page):
    return re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8"))


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(encoding="utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_every_link_leads_to_a_file_and_a_heading():
    broken = []
    for page in [*ROOT.glob("*.md"), *DOCS.glob("*.md"), *ROOT.glob("shared/**/*.md"), *ROOT.glob("labels/**/*.md")]:
        for path, anchor in links(page):
            target = page.parent / path if path else page
            if not target.exists() or (anchor and anchor not in anchors(target)):
                broken.append(f"{page.relative_to(ROOT)}: {path}#{anchor}")
    assert broken == []


def test_the_readme_lists_every_page():
    listed = {path for path, _ in links(ROOT / "README.md")}
    assert {f"docs/{page.name}" for page in DOCS.glob("*.md")} - listed == set()


def test_every_setting_is_described():
    manual = (DOCS / "configuration.md").read_text(encoding="utf-8")
    assert [one.name for one in fields(Settings) if f"`GISTLINE_{one.name.upper()}`" not in manual] == []
