"""Which format a file of edges is in."""

import re
from pathlib import Path

from graphchorus.common.errors import InputError
from graphchorus.io.reading.edge_lists import list_table
from graphchorus.io.reading.ends import Known
from graphchorus.io.reading.graph_files import list_gexf, list_gml, list_graphml
from graphchorus.io.reading.header_detection import read_rows
from graphchorus.io.reading.headings import named_headings
from graphchorus.io.reading.line_formats import list_pajek, list_sif
from graphchorus.io.reading.listing import Listing
from graphchorus.io.reading.matrices import list_matrix_market
from graphchorus.io.reading.opening import open_file
from graphchorus.io.reading.roles import EDGE_KEYS
from graphchorus.io.reading.source import FileSource
from graphchorus.io.reading.text import Text
from graphchorus.io.reading.vocabulary import name_both_ends

_XML_READERS = {"graphml": list_graphml, "gexf": list_gexf}
_TEXT_READERS = {
    "gml": list_gml,
    "matrix_market": list_matrix_market,
    "pajek": list_pajek,
    "sif": list_sif,
}
_OPENINGS = {
    "matrix_market": rb"\A\W*%MatrixMarket",
    "pajek": rb"(^|\r|\xbf)[ \t]*\*vertices\s+\d",
    "graphml": rb"<graphml[\s>]",
    "gexf": rb"<gexf[\s>]",
    "gml": rb"(^|\r|\xbf)[ \t]*graph\s*\[",
}


def list_edges(source: FileSource, known: Known) -> Listing:
    path = source.edges
    content = open_file(path)
    if not (content.start.strip() or content.whole().strip()):
        raise InputError(f"{path} is empty. It should list an edge on each line.")
    name = source.format or _recognise(path, content.suffix, content.start.replace(b"\0", b""))
    if name in _XML_READERS:
        return _XML_READERS[name](content.whole(), source)
    if name in _TEXT_READERS:
        return _TEXT_READERS[name](Text.decoding(content, source.encoding).whole(), source)
    table = read_rows(content, source, named_headings(source, EDGE_KEYS))
    return list_table(table, source, known)


def _recognise(path: Path, suffix: str, start: bytes) -> str:
    for name, opening in _OPENINGS.items():
        if re.search(opening, start, re.IGNORECASE | re.MULTILINE):
            return name
    if suffix in (".mtx", ".tgf", ".lgl"):  # Their size lines and sections would pass for edges.
        problem = "has no Matrix Market banner" if suffix == ".mtx" else "that format is not read"
        raise InputError(
            f"{path} is named as {suffix[1:].upper()}, but {problem}. Bring its edges as CSV or, "
            "if it only lists edges, set `format: edge_list`."
        )
    headed = name_both_ends(start.decode(errors="ignore").split()[:3])
    by_suffix = suffix in (".gml", ".graphml", ".gexf") or (suffix == ".sif" and not headed)
    return suffix[1:] if by_suffix else "edge_list"
