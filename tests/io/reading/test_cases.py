"""The cases in tests/inputs, each with the answer that reading must give."""

import json

import pytest

from graphchorus.common.errors import InputError
from graphchorus.io.reading.reader import read_files
from graphchorus.io.reading.receipt import describe
from graphchorus.io.reading.source import FileSource
from tests.cases import CASES, INPUTS, LOADABLE, REFUSED, entry_of


def read_case(name):
    return read_files(FileSource.parse(entry_of(name)))


@pytest.mark.parametrize("name", LOADABLE)
def test_a_case_gives_its_answer_and_accounts_for_every_row(name):
    graph, expected = read_case(name), dict(CASES[name]["expect"])
    assert set(expected.pop("node_ids_include", [])) <= set(graph.ids)
    assert {key: graph.summary()[key] for key in expected} == pytest.approx(expected, abs=1e-3)

    rows = graph.receipt["edges"]
    assert rows["rows"] == expected["edges"] + rows["merged"] + sum(rows["dropped"].values())
    assert describe(json.loads(json.dumps(graph.receipt))) == describe(graph.receipt)


@pytest.mark.parametrize("name", REFUSED)
def test_a_refusal_names_its_cause(name):
    with pytest.raises(InputError) as refusal:
        read_case(name)
    message = str(refusal.value).replace(str(INPUTS / name), "").lower()
    for words in CASES[name]["refuse"]["message_mentions"]:
        assert words.lower() in message
