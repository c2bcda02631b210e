"""Copy cached files into a report's folder, in place of those that an earlier run put there."""

import shutil

from graphchorus.files import atomic, load_json, save_json
from graphchorus.stages.work import Work


def run(work: Work) -> None:
    section = work.output.name.rpartition("-")[0]
    # Old stamps go before any copying, so that none vouches for another run's files.
    for stamp in work.folder.glob(f"{section}-{'[0-9a-f]' * 16}"):
        outdated = [work.folder / file for file in load_json(stamp)["files"]]
        for path in outdated:
            path.unlink(missing_ok=True)
        stamp.unlink()
    for file, cached in work.inputs.items():
        with atomic(work.folder / file) as partial:
            shutil.copyfile(cached, partial)
    save_json(work.output, {"files": list(work.inputs), "artifacts": work.settings["artifacts"]})
