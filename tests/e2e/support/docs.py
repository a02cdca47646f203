"""Takes examples out of docs/, so that the tests run what a reader would copy."""
import re
from pathlib import Path

DOCS = Path(__file__).resolve().parents[3] / "docs"


def example(page, containing):
    """The first fenced block of the page that holds this text."""
    text = (DOCS / page).read_text(encoding="utf-8")
    for block in re.findall(r"^```\w*\n(.*?)^```$", text, re.DOTALL | re.MULTILINE):
        if containing in block:
            return block
    raise AssertionError(f"docs/{page} has no example with {containing!r}")


def duel():
    return example("games.md", "name: duel")


def duel_command():
    return example("games.md", '"do": "attack_move"')
