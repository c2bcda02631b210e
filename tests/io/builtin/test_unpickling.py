import pickle
from fractions import Fraction
from io import BytesIO

import numpy as np
import pytest

from graphchorus.common.errors import InputError
from graphchorus.io.builtin import graphdata
from graphchorus.io.builtin.unpickling import unpickle


def test_plain_containers_are_unpickled():
    neighbours = {0: [1, 2], 1: [0]}
    assert unpickle(BytesIO(pickle.dumps(neighbours))) == neighbours


@pytest.mark.parametrize("protocol", [0, 2, 5])
@pytest.mark.parametrize("value", [print, np.load, Fraction(1, 3)])
def test_a_pickle_that_names_anything_else_is_refused(value, protocol):
    with pytest.raises(InputError, match="no part of a dataset"):
        unpickle(BytesIO(pickle.dumps([value], protocol)))


def test_pickles_inside_an_npz_meet_the_same_allow_list(tmp_path):
    file = tmp_path / "dblp.npz"
    np.savez(file, node_label=np.zeros(2, int), adj_matrix=np.array(Fraction(1, 3)))
    with pytest.raises(InputError, match="no part of a dataset"):
        graphdata.read([file])
