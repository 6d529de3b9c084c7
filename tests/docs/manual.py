"""Finds the manual's pages, and splits a page into its prose and its fenced blocks."""

import re
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
README = ROOT / "README.md"
PAGES = [README, *sorted((ROOT / "docs").rglob("*.md"))]

FENCED_BLOCK = re.compile(
    r"^(?P<indent> *)(?P<fence>`{3,})(?P<language>[^`\n]*)\n(?P<body>.*?)^(?P=indent)(?P=fence) *$",
    re.MULTILINE | re.DOTALL,
)
EXEMPTION = re.compile(r"<!-- not run: \S.* -->")


@dataclass(frozen=True)
class Block:
    language: str
    body: str
    # The number of the opening fence's line, from 1.
    line: int
    is_exempt: bool


def name_of(page: Path) -> str:
    return page.relative_to(ROOT).as_posix()


def blocks_of(page: Path) -> list[Block]:
    text = page.read_text(encoding="utf-8")
    blocks = []
    for match in FENCED_BLOCK.finditer(text):
        before = text[: match.start()]
        previous_line = before.rstrip().rpartition("\n")[2].strip()
        # A block in a list is indented as a whole.
        lines = [line.removeprefix(match["indent"]) for line in match["body"].splitlines(keepends=True)]
        block = Block(
            language=match["language"].strip(),
            body="".join(lines),
            line=before.count("\n") + 1,
            is_exempt=EXEMPTION.fullmatch(previous_line) is not None,
        )
        blocks.append(block)
    return blocks


def prose_of(page: Path) -> str:
    return FENCED_BLOCK.sub("", page.read_text(encoding="utf-8"))
