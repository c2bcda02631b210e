"""Made-up jobs with chosen costs."""

from graphchorus.methods.costs import Cost
from graphchorus.steps.step import Job


def job(name, seconds, mem_mb=500, **more):
    return Job("fit", "run_step", name, name, modules=None, cost=Cost(mem_mb, seconds), **more)


def by_key(*jobs):
    return {each.key: each for each in jobs}
