import threading

import numba

from graphchorus.kernels.team import Team


def test_a_team_works_at_once_only_if_it_is_given_the_threads(monkeypatch):
    monkeypatch.setattr(numba.config, "NUMBA_NUM_THREADS", 2)
    with Team(2) as team:
        both_here = threading.Barrier(2)
        assert sorted(team.map(both_here.wait, [60, 60])) == [0, 1]
    monkeypatch.setattr(numba.config, "NUMBA_NUM_THREADS", 1)
    with Team(2) as team:
        assert team.map(lambda _: threading.get_ident(), "ab") == [threading.get_ident()] * 2
