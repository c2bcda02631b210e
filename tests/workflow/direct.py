"""Running a plan's stages in this process, for tests of many studies rather than of Snakemake."""

import json
from importlib import import_module
from pathlib import Path

from graphchorus.files import load_json
from graphchorus.stages.work import Work


def run_directly(plan):
    """Leave the same files in the working directory as the workflow would."""
    done = set()

    def build(artifact):
        run(artifact.job, Path(str(artifact)))
        return Path(str(artifact))

    def run(job, output):
        if job.key not in done:
            done.add(job.key)
            inputs = {name: build(artifact) for name, artifact in job.inputs.items()}
            if job.alternatives:
                winners = job.alternatives[load_json(inputs["choice"])["winner"]]
                inputs |= {name: build(artifact) for name, artifact in winners.items()}
            settings = json.loads(json.dumps(job.settings))
            stage = import_module(f"graphchorus.stages.{job.stage}")
            stage.run(Work(settings, inputs, job.files, output))

    for publication in (plan.summary, plan.embeddings, plan.predictions):
        run(publication.job, Path(publication.files[0]))
