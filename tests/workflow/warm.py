"""Starting the command and Snakemake without the imports, which are most of a short run's time.

A run is forked from a process that has imported the libraries and the checkout's own code, and all
runs share one fork server for their jobs.
"""

import atexit
import multiprocessing
import os
import runpy
import subprocess
import sys
import tempfile
import threading
from functools import cache

from graphchorus.workflow import fork_server, launcher

MODULES = ("graphchorus", "snakemake")
PRELOADED = [
    *(__name__, "graphchorus.cli", "graphchorus.workflow.study", "graphchorus.io.reading.reader"),
    *("graphchorus.io.builtin.loading", "graphchorus.tasks.links.task", "networkx", "scipy.io"),
    *("snakemake.cli", "snakemake.report.html_reporter", "snakemake.profiles", "smart_open", "yte"),
]
CONTEXT = multiprocessing.get_context("forkserver")
CONTEXT.set_forkserver_preload(PRELOADED)


def can_start(command):
    return [*command[:3]] in ([sys.executable, "-m", module] for module in MODULES)


def run(command, cwd, env, preexec_fn=None):
    """Like `subprocess.run`, with both streams as one text."""
    with tempfile.NamedTemporaryFile("r") as output:
        arguments = [*map(str, command[2:])], cwd, env, preexec_fn, output.name, _job_server()
        (process := CONTEXT.Process(target=_main, args=arguments)).start()
        process.join()
        return subprocess.CompletedProcess(command, process.exitcode, output.read())


@cache
def _job_server():
    return fork_server.start(launcher.USUAL)


def _main(arguments, folder, environment, prepare, output, job_server):
    os.chdir(folder)
    os.environ.clear()
    os.environ.update(environment)
    with open(output, "a") as file:  # noqa: PTH123
        for stream in (1, 2):
            os.dup2(file.fileno(), stream)
    if prepare:
        prepare()
    sys.argv, fork_server.start = arguments, lambda expected=(): job_server
    try:
        runpy.run_module(arguments[0], run_name="__main__", alter_sys=True)
    finally:
        # Snakemake's rate limiter would keep it waiting for a second.
        for timer in (t for t in threading.enumerate() if isinstance(t, threading.Timer)):
            timer.cancel()
        # multiprocessing would skip them.
        atexit._run_exitfuncs()
