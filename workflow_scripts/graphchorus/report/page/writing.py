"""index.html: one page, with its figures, style and script inside it."""

from base64 import b64encode
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from io import BytesIO
from pathlib import Path
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from graphchorus.report.answers import LONGEST_NAME, LONGEST_REASON
from graphchorus.report.figures.style import Styles
from graphchorus.report.page.explorer import Explorer, packed
from graphchorus.report.page.sections import Section, anchor
from graphchorus.report.page.tables import overview_table
from graphchorus.report.study_results import PARTIAL, StudyResults
from graphchorus.report.verdict import verdict
from graphchorus.report.wording import count, shortened

MOST_BYTES = 4_900_000
ROOM = {"answers": 300_000, "verdicts": 400_000, "datasets": 2_400_000, "about": 200_000}
"""In bytes, for each part of the page. The explorer gets all that they leave."""
MOST_EXPLORED = 100
"""Datasets."""


@dataclass
class Budget:
    """Keeps the blocks of one part of the page until one does not fit."""

    room: int
    kept: set[object] = field(default_factory=set)
    left_out: int = 0

    def keep(self, block: Markup, key: object = None) -> Markup:
        self.room -= len(block.encode())
        if self.room < 0:
            self.left_out += 1
            return Markup()
        self.kept.add(key)
        return block


def html_page(
    study: StudyResults,
    sections: Mapping[str, Sequence[Section]],
    explorers: Mapping[str, Explorer],
    styles: Styles,
    provenance: Mapping[str, Any],
) -> str:
    """`sections` are by dataset: one for each of its results, and then any others."""
    environment = Environment(
        loader=FileSystemLoader(Path(__file__).parent),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= {
        "base64": lambda data: b64encode(data).decode(),
        "shortened": shortened,
        "within": lambda block, budget, key=None: budget.keep(block, key),
    }
    environment.globals |= {
        "anchor": anchor,
        "count": count,
        "verdict": verdict,
        "PARTIAL": PARTIAL,
        "LONGEST_NAME": LONGEST_NAME,
        "LONGEST_REASON": LONGEST_REASON,
    }
    explored = dict([*explorers.items()][:MOST_EXPLORED])
    page = environment.get_template("page.html").render(
        study=study,
        across=[overview_table(*each, styles) for each in study.overviews()],
        sections=sections,
        explored=explored,
        provenance=provenance,
        budgets={part: Budget(room) for part, room in ROOM.items()},
    )
    nodes = packed(explored, MOST_BYTES - len(page.encode()))
    return page + environment.get_template("nodes.html").render(packed=nodes.values())


def figure_archive(sections: Mapping[str, Sequence[Section]]) -> bytes:
    """Every figure of the page as SVG, in a zip file without dates."""
    file = BytesIO()
    with ZipFile(file, "w") as archive:
        for dataset, own in sections.items():
            for section in own:
                for picture in section.pictures():
                    name = f"{dataset}/{anchor(section.title, picture.title)}.svg"
                    archive.writestr(ZipInfo(name), picture.svg, ZIP_DEFLATED)
    return file.getvalue()
