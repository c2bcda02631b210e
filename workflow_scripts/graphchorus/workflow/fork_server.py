"""A process that keeps modules imported, and forks for each short job of one run.

It imports what the run expects, and whatever two finished jobs had to import. It runs no step
itself, so every job starts from modules that were imported and never used.
"""

import atexit
import gc
import json
import os
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import traceback
from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from select import select
from typing import NoReturn

from graphchorus.workflow.run_job import limit_threads, main

LIFELINE = 0
"""Standard input: a pipe that closes when the run ends, however it ends."""
REQUESTS = 2
"""For a module, before it is imported. What only the report needs would delay the last job."""
WANTED = "modules"
"""The file of those requests, beside the socket."""


def start(expected: Iterable[str] = ()) -> str:
    """Start a server that lasts as long as this one, and return its socket's address."""
    # Only the user can enter the folder, and so reach the socket.
    address = str(Path(tempfile.mkdtemp(prefix="graphchorus-"), "socket"))
    with socket.socket(socket.AF_UNIX) as listener:
        try:
            listener.bind(address)
        except OSError:
            # A path can be too long for a socket. Jobs that find none start their own interpreter.
            Path(address).parent.rmdir()
            return address
        listener.listen(socket.SOMAXCONN)
        expect(address, expected)
        command = [sys.executable, "-P", "-m", __name__, address, str(listener.fileno())]
        # In a group of its own, Ctrl-C leaves it to tidy up.
        server = subprocess.Popen(
            command, stdin=subprocess.PIPE, pass_fds=[listener.fileno()], process_group=0
        )
    atexit.register(server.communicate)
    return address


def expect(address: str, modules: Iterable[str]) -> None:
    """Have the server import these before its next job."""
    _request(Path(address).with_name(WANTED), [*modules] * REQUESTS)


def _request(wanted: Path, modules: Iterable[str]) -> None:
    with suppress(OSError), wanted.open("a") as names:
        names.write("".join(f"{name}\n" for name in modules))


def serve(address: Path, listener: socket.socket) -> None:
    wanted, requests = address.with_name(WANTED), Counter[str]()
    wanted.touch()
    limit_threads("1")
    with wanted.open() as names:
        _import(names.read().split(), requests)
        while LIFELINE not in select([LIFELINE, listener.fileno()], [], [])[0]:
            connection, _ = listener.accept()
            _import(names.read().split(), requests)
            if os.fork() == 0:
                listener.close()
                _supervise(connection, wanted)
            connection.close()
            with suppress(ChildProcessError):
                while os.waitpid(-1, os.WNOHANG)[0]:
                    pass


def _import(names: list[str], requests: Counter[str]) -> None:
    gc.disable()
    for name in names:
        requests[name] += 1
        # A run that has ended, as on a wrong config, waits for this process.
        if requests[name] == REQUESTS and not select([LIFELINE], [], [], 0)[0]:
            # Libraries also register modules under names that cannot be imported.
            with suppress(Exception):
                module = import_module(name)
                if name == "numba.core.registry":
                    # Otherwise a job's first kernel would load all of numba's implementations.
                    module.cpu_target.target_context.refresh()
    # A job's garbage collector would touch every object, and so copy every page.
    gc.freeze()
    gc.enable()


def _supervise(client: socket.socket, wanted: Path) -> NoReturn:
    """Run the client's job, end it if the client or the run ends first, and say how it ended."""
    try:
        streams = socket.recv_fds(client, 1, 3)[1]
        request = json.loads(client.makefile().readline())
        ended, running = os.pipe()
        if (job := os.fork()) == 0:
            client.close()
            _run(streams, wanted, **request)
        os.close(running)
        if ended not in select([ended, client.fileno(), LIFELINE], [], [])[0]:
            os.kill(job, signal.SIGKILL)
        client.sendall(b"%d" % os.waitstatus_to_exitcode(os.waitpid(job, 0)[1]))
    finally:
        os._exit(0)


def _run(
    streams: list[int], wanted: Path, arguments: list[str], environment: dict[str, str], cwd: str
) -> NoReturn:
    status = 1
    try:
        for number, stream in enumerate(streams):
            os.dup2(stream, number)
        os.chdir(cwd)
        os.environ.clear()
        os.environ.update(environment)
        known = set(sys.modules)
        main(*arguments)
        status = 0
        _request(wanted, [name for name in list(sys.modules) if name not in known])
    except SystemExit as stop:
        print(stop.code, file=sys.stderr)
    except BaseException:
        traceback.print_exc()
    finally:
        with suppress(OSError):
            sys.stdout.flush()
        os._exit(status)


if __name__ == "__main__":
    try:
        serve(Path(sys.argv[1]), socket.socket(fileno=int(sys.argv[2])))
    finally:
        shutil.rmtree(Path(sys.argv[1]).parent, ignore_errors=True)
    # Unloading the libraries in good order would keep the run waiting.
    os._exit(0)
