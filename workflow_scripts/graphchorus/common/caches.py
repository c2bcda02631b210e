"""Where caches go, even if the user's home folder is read-only, full or missing."""

import atexit
import getpass
import os
import shutil
import tempfile
from contextlib import suppress
from functools import cache
from pathlib import Path

from platformdirs import user_cache_path, user_config_path


def usual_cache() -> Path:
    """Ours in the user's cache folder, writable or not."""
    try:
        return user_cache_path("graphchorus")
    except RuntimeError:  # The user has no home.
        return _temporary()


def writable(*folders: Path) -> Path:
    """The first of these that can be written, or else one that lasts as long as this process."""
    return next(filter(_can_write, folders), None) or _temporary()


def redirect_caches(spare: Path) -> None:
    """Have child processes keep in `spare` what they cannot keep in the home folder."""
    try:
        getpass.getuser()
    except (KeyError, OSError):
        # A container's user may have no name either, and Snakemake asks for it.
        os.environ["USER"] = str(os.getuid())
    try:
        usual = {
            "XDG_CACHE_HOME": [user_cache_path("snakemake"), user_cache_path("graphchorus")],
            "MPLCONFIGDIR": [user_cache_path("matplotlib"), user_config_path("matplotlib")],
        }
    except RuntimeError:  # Snakemake does not start without a home.
        os.environ["HOME"] = str(writable(spare).absolute())
        return
    if own := os.environ.get("MPLCONFIGDIR"):
        usual["MPLCONFIGDIR"] = [Path(own)]
    for variable, folders in usual.items():
        if not all(map(_can_write, folders)):
            os.environ[variable] = str(writable(spare).absolute())


def _can_write(folder: Path) -> bool:
    with suppress(OSError):
        nearest = next(filter(Path.exists, [folder, *folder.absolute().parents]))
        # Permissions say nothing of a quota.
        with tempfile.TemporaryFile(dir=nearest, buffering=0) as file:
            return bool(file.write(b"."))
    return False


@cache
def _temporary() -> Path:
    folder = tempfile.mkdtemp(prefix="graphchorus-")
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    return Path(folder)
