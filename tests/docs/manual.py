"""The manual's pages, and the blocks of code on them."""

import re
from typing import NamedTuple

import pytest

from tests.workflow.harness import CHECKOUT

PAGES = ["README.md", "CHANGELOG.md", "config/README.md"]
PAGES += [f"docs/{path.name}" for path in sorted(CHECKOUT.glob("docs/*.md"))]


class Block(NamedTuple):
    language: str
    text: str

    @property
    def file(self):
        """The file that it shows, if its first line names one."""
        named = re.match(r"# ([\w/]+\.\w+)\n", self.text)
        return named and named[1]

    @property
    def content(self):
        return self.text.partition("\n")[2]


def text_of(page):
    return (CHECKOUT / page).read_text(encoding="utf-8")


def all_blocks(page):
    return [Block(*b) for b in re.findall(r"^```(\w*)\n(.*?)^```", text_of(page), re.S | re.M)]


def blocks(page, language):
    return [block.text for block in all_blocks(page) if block.language == language]


def every_block(language):
    cases = [
        pytest.param(block, id=f"{page}-{k}")
        for page in PAGES
        for k, block in enumerate(blocks(page, language))
    ]
    return pytest.mark.parametrize("block", cases)
