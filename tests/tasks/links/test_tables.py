import numpy as np
from numpy.testing import assert_array_equal

from graphchorus.tasks.links.ranking import agrees


def test_a_member_agrees_where_it_ranks_a_link_about_as_high_as_the_list_does():
    own = -np.arange(2000.0)
    own[[0, 1, 200, 300]] = -90.5, -150.5, -380.5, -700.5
    assert_array_equal(np.flatnonzero(~agrees(own)), [1, 300, *range(1000, 2000)])
    assert not agrees(np.zeros(2000)).any()
