"""index.html: one page, with its figures, style and script inside it."""

from base64 import b64encode
from collections.abc import Mapping, Sequence
from io import BytesIO
from pathlib import Path
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from graphchorus.report.figures.style import Styles
from graphchorus.report.page.sections import Section, anchor
from graphchorus.report.page.tables import overview_table
from graphchorus.report.study_results import PARTIAL, StudyResults
from graphchorus.report.verdict import verdict


def html_page(
    study: StudyResults,
    sections: Mapping[str, Sequence[Section]],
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
    environment.filters["base64"] = lambda data: b64encode(data).decode()
    environment.globals |= {"anchor": anchor, "verdict": verdict, "PARTIAL": PARTIAL}
    template = environment.get_template("page.html")
    across = [overview_table(*each, styles) for each in study.overviews()]
    return template.render(study=study, across=across, sections=sections, provenance=provenance)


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
