"""The manual's pages, and the blocks of code on them."""

import re

import pytest

from tests.workflow.harness import CHECKOUT

PAGES = ["README.md", "CHANGELOG.md", "config/README.md"]
PAGES += [f"docs/{path.name}" for path in sorted(CHECKOUT.glob("docs/*.md"))]


def text_of(page):
    return (CHECKOUT / page).read_text(encoding="utf-8")


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", text_of(page), re.S | re.M)


def every_block(language):
    cases = [
        pytest.param(block, id=f"{page}-{k}")
        for page in PAGES
        for k, block in enumerate(blocks(page, language))
    ]
    return pytest.mark.parametrize("block", cases)


def scripts(page):
    """Its Python examples, but for those that start with the name of their file."""
    return [block for block in blocks(page, "python") if not block.startswith("# ")]
