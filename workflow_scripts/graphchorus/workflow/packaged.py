"""The workflow's own files, in a checkout or in an installed wheel."""

from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path

import yaml
from platformdirs import site_config_path, user_config_path


def workflow_folder() -> Path:
    """Where the Snakefile and `config/` lie: inside a wheel's package, or atop a checkout."""
    package = Path(__file__).parents[1]
    return package / "packaged" if (package / "packaged").is_dir() else package.parents[1]


def default_options() -> list[str]:
    """The default profile as options, which hold even if the working folder has a profile too."""
    profile = workflow_folder() / "profiles" / "default" / "config.yaml"
    settings = yaml.safe_load(profile.read_bytes()).items()
    return [f"--{key}" if value is True else f"--{key}={value}" for key, value in settings]


def with_packaged_profile(options: Sequence[str]) -> list[str]:
    """Snakemake's options, where `--profile slurm` means ours unless the user has one so named."""
    parted = [
        part
        for option in options
        for part in (option.split("=", 1) if option.startswith("--profile=") else [option])
    ]
    searched = (Path(), user_config_path("snakemake"), site_config_path("snakemake"))
    for place, (before, name) in enumerate(pairwise(parted), start=1):
        ours = workflow_folder() / "config" / "profiles" / name
        if before == "--profile" and ours.is_dir():
            theirs = (file for folder in searched for file in (folder / name).glob("*.yaml"))
            parted[place] = name if any(theirs) else str(ours)
    return parted
