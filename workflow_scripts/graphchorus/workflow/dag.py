"""What a planned job reads and writes, given the files that exist by now."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from pathlib import Path

from graphchorus.common.files import load_json
from graphchorus.steps.step import Artifact, Job
from graphchorus.workflow.checksums import is_damaged
from graphchorus.workflow.plan import Plan, Publication


def path_of(artifact: Artifact) -> Path:
    return Path(str(artifact))


def log_of(job: Job) -> Path:
    return Path(job.folder, "job.log")


def publications(plan: Plan) -> list[Publication]:
    return [plan.summary, plan.embeddings, plan.predictions]


def outputs_by_key(plan: Plan) -> dict[str, list[Path]]:
    """The files of each job that some other job may read. The first is in no subfolder."""
    outputs: dict[str, set[Path]] = defaultdict(set)
    for job in plan.jobs.values():
        for inputs in (job.inputs, *job.alternatives.values()):
            for artifact in inputs.values():
                outputs[artifact.job.key].add(path_of(artifact))
    return {key: sorted(paths, key=lambda p: (len(p.parts), p)) for key, paths in outputs.items()}


def winner_of(job: Job) -> str | None:
    """Which of its alternatives it reads, once that is chosen."""
    if job.alternatives and is_sound(choice := path_of(job.inputs["choice"])):
        return str(load_json(choice)["winner"])
    return None


def inputs_of(job: Job) -> Mapping[str, Artifact]:
    winner = winner_of(job)
    return {**job.inputs, **job.alternatives[winner]} if winner else job.inputs


def missing(
    artifacts: Iterable[Artifact], seen: set[str], is_made: Callable[[Path], bool] = Path.exists
) -> Iterator[Job]:
    """The jobs that must run to make these files, each after those that it reads.

    A job's winner is looked up only once the caller has had the job that chooses it.
    """
    for artifact in artifacts:
        if (job := artifact.job).key not in seen and not is_made(path_of(artifact)):
            seen.add(job.key)
            yield from missing(job.inputs.values(), seen, is_made)
            yield from missing(inputs_of(job).values(), seen, is_made)
            yield job


def jobs_to_publish(plan: Plan) -> Iterator[tuple[Job, list[Path]]]:
    """The jobs that the plan's report still lacks, in order, each with its outputs."""
    outputs, seen = outputs_by_key(plan), set[str]()
    for publication in publications(plan):
        for job in missing(publication.job.inputs.values(), seen, is_sound):
            yield job, outputs[job.key]
        yield publication.job, [Path(file) for file in publication.files]


def is_sound(path: Path) -> bool:
    return path.exists() and not is_damaged(path)


class Blame:
    """For any job, the failed one that it is or that it stands on."""

    def __init__(self, failed: Collection[str]) -> None:
        self._failed = failed
        self._known: dict[str, Job | None] = {}

    def __call__(self, *jobs: Job) -> Job | None:
        return next(filter(None, map(self._culprit, jobs)), None)

    def _culprit(self, job: Job) -> Job | None:
        if job.key in self._failed:
            return job
        if job.key not in self._known:
            self._known[job.key] = self(*(artifact.job for artifact in inputs_of(job).values()))
        return self._known[job.key]
