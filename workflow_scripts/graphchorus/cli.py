"""The `graphchorus` command."""

import argparse
import io
import os
import re
import sys
from collections.abc import Sequence
from importlib import metadata
from itertools import pairwise
from pathlib import Path
from typing import Any

from graphchorus.common import locks
from graphchorus.common.caches import redirect_caches
from graphchorus.common.errors import InputError, explain
from graphchorus.common.files import save_text
from graphchorus.io.sources import OwnSource
from graphchorus.workflow.devices import count_gpus
from graphchorus.workflow.loading import check_config_options, config_for_files, read_config
from graphchorus.workflow.packaged import default_options, with_packaged_profile, workflow_folder

SWITCHES = ("directed", "bipartite", "compress_weights")


def main(arguments: Sequence[str] | None = None) -> None:
    arguments = list(sys.argv[1:] if arguments is None else arguments)
    if isinstance(sys.stdout, io.TextIOWrapper):
        # Ids may be in any script, whatever the terminal's encoding.
        sys.stdout.reconfigure(errors="backslashreplace")
    parser = _parser()
    # The study may only come first: elsewhere it could be the value of a Snakemake option.
    if arguments[:1] == ["run"] and (len(arguments) == 1 or arguments[1].startswith("-")):
        arguments.insert(1, "")
    options, others = parser.parse_known_args(arguments)
    if others and options.command != "run":
        parser.error(f"unrecognised arguments: {' '.join(others)}")
    try:
        match options.command:
            case "run":
                run(options.study, _dataset_entry(options), others)
            case "inspect":
                inspect({"edges": options.edges} | _dataset_entry(options))
            case "methods":
                from graphchorus.workflow.reference import describe_methods

                print(describe_methods(options.names))
            case "clean":
                from graphchorus.workflow.cleaning import clean

                print(clean())
    except (InputError, OSError) as error:
        sys.exit(f"Error: {explain(error)}")


def run(study: str, entry: dict[str, Any], snakemake_options: Sequence[str]) -> None:
    """Become Snakemake, running the default study, a config, or a config made for one graph."""
    if not any(option.startswith(("-d", "--directory")) for option in snakemake_options):
        # Snakemake would meet a full or read-only folder first, and answer with a traceback.
        save_text(locks.FOLDER / "writable", "yes")
    command = [sys.executable, "-P", "-m", "snakemake", "-s", str(workflow_folder() / "Snakefile")]
    if study and not study.lower().endswith((".yaml", ".yml")):
        study = str(config_for_files({"edges": study} | entry))
        print(f"The settings are in {study}: edit it, then `graphchorus run {study}`.", flush=True)
    elif entry:
        raise InputError(f"--{next(iter(entry))} goes after an edge file: graphchorus run a.csv")
    if study:
        read_config(Path(study))
        command += ["--configfile", study]
    elif misplaced := _misplaced_study(snakemake_options):
        raise InputError(f"Put the study first: graphchorus run {misplaced} [options]")
    check_config_options(snakemake_options)
    redirect_caches(locks.FOLDER / "cache")
    options = with_packaged_profile(snakemake_options)
    # On a cluster, `--cores` would hold every job to the threads of the login node.
    on_slurm = any(
        option in ("--profile", "--executor") and Path(value).name == "slurm"
        for option, value in pairwise(options)
    )
    defaults = [*default_options(), *([] if on_slurm else ["--cores=all"])]
    if not on_slurm and (gpus := count_gpus()):
        # Without it, jobs that wait for a GPU would hold cores meanwhile.
        defaults.append(f"--resources=gpu={gpus}")
    os.execv(sys.executable, [*command, *defaults, *options])


def _misplaced_study(options: Sequence[str]) -> str | None:
    # Snakemake would take it for a target that exists, and say that there is nothing to do.
    for before, option in zip(["", *options], options, strict=False):
        named = before.endswith(("file", "files", "profile", "report"))
        is_file = os.path.isfile(option)  # noqa: PTH113, as Path's raises on a long value
        if is_file and not named and not option.startswith("reports"):
            return option
    return None


def inspect(entry: dict[str, Any]) -> None:
    from graphchorus.io.reading.reader import read_files
    from graphchorus.io.reading.receipt import describe

    try:
        lines = describe(read_files(OwnSource.parse(entry)).receipt)
    except InputError as error:
        raise InputError(_as_options(str(error))) from None
    print(_as_options("\n".join(lines)))


def _as_options(text: str) -> str:
    """Spell each `key: value` of a dataset as it is typed on the command line."""

    def spell(setting: re.Match[str]) -> str:
        key, value = setting[1], setting[2].strip("[]")
        if key in SWITCHES:
            key, value = f"no_{key}" if value == "false" else key, ""
        return f"`--{key.replace('_', '-')} {value}".strip() + "`"

    return re.sub(rf"`({'|'.join(OwnSource.model_fields)}): ([^`]+)`", spell, text)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="graphchorus", description="Train, combine and compare graph learners."
    )
    parser.add_argument("--version", action="version", version=metadata.version("graphchorus"))
    commands = parser.add_subparsers(dest="command", required=True)
    run = commands.add_parser(
        "run",
        help="run a study",
        usage="graphchorus run [study.yaml | edges.csv [dataset options]] [Snakemake options]",
        allow_abbrev=False,
    )
    run.add_argument("study", help="a config or a graph's file; by default, the default study")
    inspect = commands.add_parser("inspect", help="show how a graph's files are read")
    inspect.add_argument("edges", help="the edge list or graph file")
    for command in (run, inspect):
        _add_dataset_options(command)
    methods = commands.add_parser("methods", help="list the methods and their parameters")
    methods.add_argument("names", nargs="*", help="only these")
    commands.add_parser("clean", help="delete the cached results that no report here stands on")
    return parser


def _add_dataset_options(parser: argparse.ArgumentParser) -> None:
    """One option for each key of a dataset entry."""
    group = parser.add_argument_group("dataset options")
    for key, field in OwnSource.model_fields.items():
        option, text = f"--{key.replace('_', '-')}", (field.description or "").replace("%", "%%")
        if key in SWITCHES:
            group.add_argument(option, action=argparse.BooleanOptionalAction, help=text)
        elif key != "edges":
            several = "tuple" in str(field.annotation)
            group.add_argument(option, nargs="*" if several else None, type=_value, help=text)


def _value(text: str) -> str | int:
    """An option's value as a config would hold it: `2` is a position, and not a heading."""
    return int(text) if text.isdecimal() and str(int(text)) == text else text


def _dataset_entry(options: argparse.Namespace) -> dict[str, Any]:
    given = {key: getattr(options, key, None) for key in OwnSource.model_fields}
    return {key: value for key, value in given.items() if value is not None}
