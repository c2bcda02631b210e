import threading

import numba

from graphchorus.kernels.thread_pool import ThreadPool


def test_a_team_works_at_once_only_if_it_is_given_the_threads(monkeypatch):
    monkeypatch.setattr(numba.config, "NUMBA_NUM_THREADS", 2)
    with ThreadPool(2) as pool:
        both_here = threading.Barrier(2)
        assert sorted(pool.map(both_here.wait, [60, 60])) == [0, 1]
    monkeypatch.setattr(numba.config, "NUMBA_NUM_THREADS", 1)
    with ThreadPool(2) as pool:
        assert pool.map(lambda _: threading.get_ident(), "ab") == [threading.get_ident()] * 2
