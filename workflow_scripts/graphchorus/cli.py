"""The `graphchorus` command."""

import argparse
import atexit
import gc
import io
import os
import re
import runpy
import sys
import threading
from collections.abc import Sequence
from importlib import metadata
from itertools import pairwise
from pathlib import Path
from typing import Any, get_args

from graphchorus.common import locks
from graphchorus.common.caches import redirect_caches
from graphchorus.common.errors import InputError, explain
from graphchorus.common.files import save_text
from graphchorus.io.reading.source import FileSource
from graphchorus.io.sources import OwnSource
from graphchorus.tasks.base.config import Effort
from graphchorus.tasks.base.discovery import task_modules
from graphchorus.workflow.devices import count_gpus
from graphchorus.workflow.loading import check_config_options, config_for_files, read_config
from graphchorus.workflow.packaged import default_options, with_packaged_profile, workflow_folder

SWITCHES = ("directed", "bipartite", "compress_weights")
JOB_RATE = "--max-jobs-per-timespan=6000/1m"
"""Snakemake's own rate. Each job leaves a timer that wakes the scheduler once a span."""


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
    if options.command == "predict" and others and not (options.edges or others[0][:1] == "-"):
        # argparse gives up on an optional positional at the first option.
        options.edges = others.pop(0)
    if others and options.command != "run":
        parser.error(f"unrecognised arguments: {' '.join(others)}")
    try:
        match options.command:
            case "run":
                entry, keys = _dataset_entry(options), _study_keys(options)
                become_snakemake(snakemake_command(options.study, entry, keys, others))
            case "predict":
                # Searching the libraries for garbage would take a sixth of this short command.
                gc.set_threshold(200_000)
                atexit.register(gc.freeze)
                from graphchorus.tasks.base.model import Questions
                from graphchorus.workflow.predicting import predict

                listed = options.top, options.direction, options.repeats, options.relations
                asked = Questions(options.asked, options.pairs_file, *listed)
                predict(options.model, _dataset_entry(options), asked, options.method, options.out)
            case "inspect":
                inspect({"edges": options.edges} | _dataset_entry(options))
            case "methods":
                from graphchorus.workflow.reference import describe_methods

                print(describe_methods(options.names))
            case "examples":
                from graphchorus.io.examples import write_examples

                print(f"Wrote to {options.folder}:", *write_examples(options.folder))
            case "clean":
                from graphchorus.workflow.cleaning import clean

                print(clean())
    except BrokenPipeError:
        # The reader, such as `head`, has all that it wants.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except (InputError, OSError) as error:
        sys.exit(f"Error: {explain(error)}")


def snakemake_command(
    study: str, entry: dict[str, Any], keys: dict[str, Any], snakemake_options: Sequence[str]
) -> list[str]:
    """The one that runs the default study, a config, or a config made for one graph."""
    if not any(option.startswith(("-d", "--directory")) for option in snakemake_options):
        # Snakemake would meet a full or read-only folder first, and answer with a traceback.
        save_text(locks.FOLDER / "writable", "yes")
    command = ["snakemake", "-s", str(workflow_folder() / "Snakefile")]
    if study and not study.lower().endswith((".yaml", ".yml")):
        study = str(config_for_files({"edges": study} | entry, keys))
        print(f"The settings are in {study}: edit it, then `graphchorus run {study}`.", flush=True)
    elif entry:
        raise InputError(f"--{next(iter(entry))} goes after an edge file: graphchorus run a.csv")
    elif keys:
        raise InputError(
            "--effort, --minutes, --top, --per-node, --task and --study-name go after an edge "
            "file. A config "
            f"has keys for them, such as `{next(iter(keys))}`."
        )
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
    if "SNAKEMAKE_PROFILE" not in os.environ and not {*options} & {"--profile", "--executor"}:
        defaults.append(JOB_RATE)
    return [*command, *defaults, *options]


def become_snakemake(command: list[str]) -> None:
    """In this process, which has already imported much of what the Snakefile needs."""
    if not sys.flags.safe_path and sys.path[0] in ("", str(Path.cwd())):
        # A file in the working folder must not pass for a library.
        del sys.path[0]
    # Searching its modules for garbage while they load would take a tenth of its start.
    gc.set_threshold(200_000)
    sys.argv = command
    try:
        runpy.run_module("snakemake", run_name="__main__")
    finally:
        # Python would wait for the timers of `JOB_RATE`.
        for thread in threading.enumerate():
            if isinstance(thread, threading.Timer):
                thread.cancel()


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
        usage="graphchorus run [study.yaml | edges.csv [options]] [Snakemake options]",
        allow_abbrev=False,
    )
    run.add_argument("study", help="a config or a graph's file; by default, the default study")
    group = run.add_argument_group("options of a study of one file")
    group.add_argument("--effort", choices=get_args(Effort), help="by default quick")
    group.add_argument("--minutes", type=float, help="of CPU time, to pick methods and seeds for")
    group.add_argument("--top", type=_count, help="links in predicted_links.csv")
    group.add_argument("--per-node", type=_count, help="links for each node in links_by_node.csv")
    group.add_argument("--relations", nargs="+", help="of a typed graph: hold out and list these")
    group.add_argument("--task", nargs="+", choices=task_modules(), help="by default all that suit")
    group.add_argument("--study-name", help="of the config and of the report's folder")
    _add_predict(
        commands.add_parser(
            "predict",
            help="answer from a saved model",
            usage="graphchorus predict FILE.model [newer.csv] [options]",
            allow_abbrev=False,
        )
    )
    inspect = commands.add_parser("inspect", help="show how a graph's files are read")
    inspect.add_argument("edges", help="the edge list or graph file")
    for command in (run, inspect):
        _add_dataset_options(command, OwnSource)
    methods = commands.add_parser("methods", help="list the methods and their parameters")
    methods.add_argument("names", nargs="*", help="only these")
    examples = commands.add_parser("examples", help="write the files that the manual works on")
    examples.add_argument("folder", nargs="?", type=Path, default="examples", help="to write to")
    commands.add_parser("clean", help="delete the cached results that no report here stands on")
    return parser


def _add_predict(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("model", type=Path, help="a file such as reports/<name>/<dataset>/models/links.model")
    add("edges", nargs="?", help="a newer graph, with all its edges; nothing is trained again")
    add(
        "--for",
        dest="asked",
        nargs="+",
        action="extend",
        default=[],
        metavar="ID",
        help="only these nodes",
    )
    add("--repeats", action="store_true", help="list known links too")
    add("--direction", choices=("out", "in"), default="out", help="of the links --for a node")
    add("--relations", nargs="+", default=[], help="of a typed graph: list only these")
    add("--pairs", dest="pairs_file", type=Path, metavar="FILE", help="score these pairs")
    add("--top", type=_count, metavar="N", help="rows: by default 100 links, or 20 --for a node")
    add("--out", type=Path, metavar="FOLDER", help="write CSV files there; by default, print")
    add("--method", action="append", default=[], help="each of your own, as my_file.py:MyMethod")
    _add_dataset_options(parser, FileSource)


def _add_dataset_options(parser: argparse.ArgumentParser, source: type[FileSource]) -> None:
    """One option for each key of a dataset entry."""
    group = parser.add_argument_group("dataset options")
    texts = source.reference_texts()
    for key, field in source.model_fields.items():
        option, text = f"--{key.replace('_', '-')}", texts[key].replace("%", "%%")
        if key in SWITCHES:
            group.add_argument(option, action=argparse.BooleanOptionalAction, help=text)
        elif key != "edges":
            several = "tuple" in str(field.annotation)
            group.add_argument(option, nargs="*" if several else None, type=_value, help=text)


def _value(text: str) -> str | int:
    """An option's value as a config would hold it: `2` is a position, and not a heading."""
    return int(text) if text.isdecimal() and str(int(text)) == text else text


def _count(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"got {text!r}, but it should be a whole number from 1")
    return int(text)


def _study_keys(options: argparse.Namespace) -> dict[str, Any]:
    listed = {
        key: own for key in ("top", "per_node", "relations") if (own := getattr(options, key))
    }
    experiments = {task: {"task": task} for task in options.task or ()}
    keys = {"name": options.study_name, "effort": options.effort, "minutes": options.minutes}
    keys |= {"experiments": experiments, "predict": listed}
    return {key: value for key, value in keys.items() if value or value == 0}


def _dataset_entry(options: argparse.Namespace) -> dict[str, Any]:
    given = {key: getattr(options, key, None) for key in OwnSource.model_fields}
    return {key: value for key, value in given.items() if value is not None}
