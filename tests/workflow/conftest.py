import pytest

from tests.workflow.harness import Folder


@pytest.fixture
def folder(tmp_path):
    return Folder(tmp_path)
