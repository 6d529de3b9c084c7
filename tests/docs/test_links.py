"""Every relative link of the manual leads to a file and a heading that exist, and the README lists every page."""

import re
from collections import Counter
from pathlib import Path

import pytest
from manual import PAGES, README, name_of, prose_of

CODE_SPAN = re.compile(r"(`+).+?\1")
LINK = re.compile(r"\]\((?P<target>[^)\s]+)[^)]*\)")
WEB_ADDRESS = re.compile(r"[a-z]+:")
HEADING = re.compile(r"^#+ +(.+?) *$", re.MULTILINE)


def relative_links_of(page: Path) -> list[str]:
    prose = CODE_SPAN.sub("", prose_of(page))
    return [target for target in LINK.findall(prose) if not WEB_ADDRESS.match(target)]


def file_of(link: str, page: Path) -> Path:
    path = link.partition("#")[0]
    return (page.parent / path).resolve() if path else page


def anchors_of(page: Path) -> set[str]:
    """Names the headings as GitHub does: in lower case, without punctuation, and with a number on a repeat."""
    anchors = set()
    repeats = Counter()
    for heading in HEADING.findall(prose_of(page)):
        words = re.sub(r"[^\w -]", "", LINK.sub("", heading).lower())
        anchor = words.replace(" ", "-")
        anchors.add(f"{anchor}-{repeats[anchor]}" if repeats[anchor] else anchor)
        repeats[anchor] += 1
    return anchors


def resolves(link: str, page: Path) -> bool:
    file = file_of(link, page)
    if not file.exists():
        return False
    anchor = link.partition("#")[2]
    return not anchor or anchor in anchors_of(file)


def broken_links_of(page: Path) -> list[str]:
    return [link for link in relative_links_of(page) if not resolves(link, page)]


@pytest.mark.parametrize("page", PAGES, ids=name_of)
def test_every_link_resolves(page):
    assert broken_links_of(page) == []


def test_the_readme_links_to_every_page():
    linked = {file_of(link, README) for link in relative_links_of(README)}
    unlisted = [name_of(page) for page in PAGES if page != README and page not in linked]
    assert unlisted == []


def test_broken_links_are_found(tmp_path):
    (tmp_path / "other.md").write_text("# `cops solve`, again\n## JSON\n## JSON\n```sh\n# comment\n```\n")
    good = ["other.md", "other.md#cops-solve-again", "other.md#json-1", "#title", "https://example.org/missing"]
    broken = ["missing.md", "other.md#json-2", "other.md#comment", "#json"]
    links = [f"[`text`]({target})" for target in good + broken]
    page = tmp_path / "page.md"
    page.write_text("\n".join(["# Title", "`[code](no-link.md)`", *links]))
    assert broken_links_of(page) == broken
