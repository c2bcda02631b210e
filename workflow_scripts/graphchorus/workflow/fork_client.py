"""`python -I -S fork_client.py SOCKET ARGUMENT...`: have the fork server run a job for us.

It runs for every short job, so it imports next to nothing.
"""

import json
import os
import signal
import socket
import sys

RUN_JOB = "graphchorus.workflow.run_job"


def main(address: str, *arguments: str) -> None:
    with socket.socket(socket.AF_UNIX) as connection:
        try:
            connection.connect(address)
        except OSError:
            # The server only saves time, so a run outlives it.
            os.execv(sys.executable, [sys.executable, "-P", "-m", RUN_JOB, *arguments])
        socket.send_fds(connection, [b"."], [0, 1, 2])
        folder = os.getcwd()  # noqa: PTH109
        request = {"arguments": arguments, "environment": dict(os.environ), "cwd": folder}
        connection.sendall(json.dumps(request).encode() + b"\n")
        status = int(connection.recv(16) or -signal.SIGKILL)
    # A shell's way to say that a signal ended the job.
    sys.exit(status if status >= 0 else 128 - status)


if __name__ == "__main__":
    main(*sys.argv[1:])
