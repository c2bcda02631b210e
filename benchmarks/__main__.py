"""`make bench`: every benchmark, or those named, each in a process of its own on one thread."""

import os
import subprocess
import sys
from pathlib import Path

ONE_THREAD = {f"{library}_NUM_THREADS": "1" for library in ("OMP", "OPENBLAS", "MKL", "NUMBA")}

found = [path.stem.removeprefix("bench_") for path in sorted(Path(__file__).parent.glob("bench_*"))]
missed = []
for name in sys.argv[1:] or found:
    print(f"\n## {name}\n", flush=True)
    command = [sys.executable, "-m", f"benchmarks.bench_{name}"]
    if subprocess.run(command, env=os.environ | ONE_THREAD).returncode:
        missed.append(name)
if missed:
    sys.exit(f"Targets were missed in: {', '.join(missed)}")
