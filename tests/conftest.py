import gc
import os

import pytest

# Tests run side by side, and the workflow's jobs use one thread too.
os.environ.setdefault("OMP_NUM_THREADS", "1")
# Hundreds of processes import the package, and each would compile it again.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
# Searching the libraries and thousands of collected tests for garbage again and again is slow.
gc.set_threshold(200_000)


@pytest.fixture(scope="session")
def mirror():
    """The folder or URL of the public datasets."""
    if not (location := os.environ.get("GRAPHCHORUS_MIRROR")):
        pytest.skip("needs downloaded data: set GRAPHCHORUS_MIRROR to a copy of the datasets")
    return location
