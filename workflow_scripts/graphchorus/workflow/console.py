"""What a run says at its end."""

import re
import sys
from pathlib import Path

PLACES = {
    "index.html": "the whole report and an explorer, for a browser",
    "summary.md": "this text, with the data and the protocol",
    "metrics.csv": "every score of every seed",
    "figures/": "a comparison of the methods in each experiment",
    "*/predicted_*": "likely links and labels, by name",
    "*/repeat_links.csv": "the known links likeliest to occur again",
    "*/ranked_nodes.csv": "the likeliest further members, with their chances",
    "*/models/": "the fitted models, for `graphchorus predict`",
    "*/embeddings/": "vectors by node id",
}


def headline(report_folder: Path) -> str:
    """The summary's answer, verdict and tables, and where the files are."""
    summary = (report_folder / "summary.md").read_text(encoding="utf-8")
    opening = as_plain_text(summary.partition("\n")[2].partition("\n## Data\n")[0])
    # The summary's paths start at its own folder.
    opening = re.sub(
        r"(?m)^By \S+ The whole table is ", lambda m: f"{m[0]}{report_folder}/", opening
    )
    found = [
        f"  {report_folder}/{place:20}{meaning}"
        for place, meaning in PLACES.items()
        if any(report_folder.glob(place.rstrip("/")))
    ]
    # Names may be in any script, whatever the terminal's encoding.
    text, encoding = "\n".join([opening, "The files:", *found, ""]), sys.stdout.encoding or "utf-8"
    return text.encode(encoding, "backslashreplace").decode(encoding)


def as_plain_text(markdown: str) -> str:
    """Without the summary's bold type and escapes, so that names read as they were typed."""
    return re.sub(r"\\([^\w\s]|_)|\*\*", r"\1", markdown)
