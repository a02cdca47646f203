"""Takes examples out of docs/, so that the tests run what a reader would copy."""
import re
from pathlib import Path
from typing import NamedTuple

DOCS = Path(__file__).resolve().parents[3] / "docs"


class Block(NamedTuple):
    kind: str
    text: str
    file: str  # as named at the end of the sentence before it, or empty


def blocks(page):
    text = (DOCS / page).read_text(encoding="utf-8")
    found = re.findall(r"(?:`([^`\n]+)`:\n\n)?^```(\w*)\n(.*?)^```$", text, re.DOTALL | re.MULTILINE)
    return [Block(kind, content, file) for file, kind, content in found]


def example(page, containing):
    """The first fenced block of the page that holds this text."""
    for block in blocks(page):
        if containing in block.text:
            return block.text
    raise AssertionError(f"docs/{page} has no example with {containing!r}")


def files(page):
    """Those that the page gives in full, by name."""
    return {block.file: block.text for block in blocks(page) if block.file and block.kind != "diff"}


def duel():
    return example("games.md", "name: duel")


def duel_command():
    return example("games.md", '"do": "attack_move"')
