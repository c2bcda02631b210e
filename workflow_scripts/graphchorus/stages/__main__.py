"""`python -m graphchorus.stages STAGE GPUS INPUT... OUTPUT...`, with the job's spec on stdin."""

import json
import sys
from importlib import import_module
from pathlib import Path

from graphchorus.errors import InputError
from graphchorus.stages.work import DONE, Work


def main(stage: str, gpus: str, *paths: str) -> None:
    spec = json.load(sys.stdin)
    inputs = dict(zip(spec["inputs"], map(Path, paths), strict=False))
    output = Path(paths[len(inputs)])
    device = "cuda" if int(gpus) else "cpu"
    print(f"{stage} on {device}, in {sys.prefix}", flush=True)
    try:
        work = Work(spec["settings"], inputs, spec["files"], output, device)
        import_module(f"graphchorus.stages.{stage}").run(work)
    except (InputError, OSError) as error:
        # These are the user's to fix, and a traceback would only bury the message.
        sys.exit(" ".join(str(error).splitlines()))
    print(DONE)


if __name__ == "__main__":
    main(*sys.argv[1:])
