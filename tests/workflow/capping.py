"""A forked run imports this file, so it imports little."""

import resource


def cap():
    resource.setrlimit(resource.RLIMIT_AS, (3 * 10**9,) * 2)
    resource.setrlimit(resource.RLIMIT_CPU, (30,) * 2)
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
