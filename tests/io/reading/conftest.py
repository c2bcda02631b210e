import pytest

from graphchorus.io.reading.reader import read_files
from graphchorus.io.reading.source import FileSource


@pytest.fixture
def write(tmp_path):
    def write(name, content):
        path = tmp_path / "my data" / name
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return write


@pytest.fixture
def read(write):
    """Read a graph from the contents of its files."""

    def read(edges, nodes=None, suffix=".csv", **keys):
        files = {
            "edges": write(f"edges{suffix}", edges),
            "nodes": nodes and write("nodes.csv", nodes),
        }
        return read_files(FileSource.parse(files | keys))

    return read
