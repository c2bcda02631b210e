"""Made-up steps with chosen costs."""

from graphchorus.methods.costs import Cost
from graphchorus.steps.step import Output, Step, with_ancestors
from graphchorus.workflow.jobs import Jobs


class Invented(Step):
    rule = "fit"
    result = Output("result.json")

    reads: object = None

    def run(self, inputs):
        return {self.result: {"winner": "fast"}}


def step(name, seconds, mem_mb=500, reads=None):
    return Invented(name=name, subject=name, cost=Cost(mem_mb, seconds), reads=reads)


def jobs_of(*steps):
    return Jobs.one_a_step(with_ancestors(steps))
