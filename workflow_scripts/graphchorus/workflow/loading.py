"""Choosing between the default study and the user's, and reading and writing config files."""

import argparse
import os
import re
from collections.abc import Mapping, Sequence
from itertools import chain, count
from pathlib import Path
from typing import Any

import yaml

from graphchorus.common.errors import InputError
from graphchorus.common.files import save_text
from graphchorus.io.sources import OwnSource
from graphchorus.steps.user_files import UserFile, user_files
from graphchorus.workflow.config import StudyConfig
from graphchorus.workflow.config_size import check_text, check_values
from graphchorus.workflow.packaged import workflow_folder
from graphchorus.workflow.stamps import DEFAULT_STUDY, Owner, owners_of


def study_values(config: Mapping[str, Any], config_files: Sequence[Path]) -> dict[str, Any]:
    """Snakemake's `config` as a whole study. Nothing of the default study enters the user's."""
    check_values(config, "The config")
    if config_files:
        return {"name": name_from(Path(config_files[0])), **config}
    if "datasets" in config:
        return dict(config)
    return read_config(workflow_folder() / "config" / "config.yaml") | dict(config)


def origin_of(config: Mapping[str, Any], files: Sequence[Path]) -> tuple[str, ...]:
    """The files that a study's settings come from: configs, or a Snakefile that imports ours."""
    default = (workflow_folder() / "config" / "config.yaml").resolve()
    files = files or [default] * ("datasets" not in config)
    return tuple(
        DEFAULT_STUDY if Path(f).resolve() == default else os.path.relpath(f) for f in files
    )


def name_from(path: Path) -> str:
    """A study's or a dataset's name, made from a file's."""
    stem = Path(re.sub(r"\.(gz|bz2|xz)$", "", path.name)).stem
    return "_".join(re.findall(r"[\w.+-]+", stem))[:70].strip(".+-") or "study"


def read_config(path: Path) -> dict[str, Any]:
    try:
        check_text(text := path.read_bytes(), str(path))
        values = yaml.load(text, _RefusingRepeats)
    except OSError as error:
        raise InputError(f"Cannot read the config {path}: {error.strerror}.") from None
    except InputError:
        raise
    except (yaml.YAMLError, ValueError, AttributeError) as error:
        # An impossible date or tag fails with one of the last two.
        problem = " ".join(str(error).replace('in "<byte string>", ', "at ").split())
        raise InputError(f"{path} is not valid YAML: {problem}") from None
    if not isinstance(values, dict):
        raise InputError(
            f"{path} should hold settings, such as `datasets: {{a: {{edges: a.csv}}}}`"
        )
    return values


def check_config_options(snakemake_options: Sequence[str]) -> None:
    """Snakemake walks these configs before the Snakefile can refuse them."""
    parser = argparse.ArgumentParser(add_help=False, allow_abbrev=False)
    for names in (("--config", "-C"), ("--configfile", "--configfiles")):
        parser.add_argument(*names, nargs="*", action="extend", default=[])
    given, _ = parser.parse_known_args(snakemake_options)
    for key, _, value in (entry.partition("=") for entry in given.config):
        check_text(os.fsencode(value), f"--config {key}")
    for path in map(Path, given.configfile):
        if path.is_file() and os.access(path, os.R_OK):
            check_text(path.read_bytes(), str(path))


def config_for_files(entry: Mapping[str, Any], keys: Mapping[str, Any] | None = None) -> Path:
    """Write the config of a study of one graph, with these further keys.

    One that differs is never overwritten, unless it has the `name` asked for and differs only in
    such keys.
    """
    source, keys = OwnSource.parse(dict(entry)), keys or {}
    edges, stem = user_files(dict(source), "")["edges"], name_from(source.edges)
    values = {"name": stem, "effort": "quick", "datasets": {stem: dict(entry)}, **keys}
    if "minutes" in keys and "effort" not in keys:
        del values["effort"]
    StudyConfig.parse(values)
    if "name" in keys:
        if (path := Path(f"{keys['name']}.yaml")).exists() and not _is_ours(path, values):
            raise InputError(
                f"{path} holds other settings. Run it, delete it, or choose another --study-name."
            )
        save_text(path, _as_yaml(values))
        return path
    for name in chain([stem], (f"{stem}-{number}" for number in count(2))):
        text = _as_yaml(values | {"name": name})
        if not (path := Path(f"{name}.yaml")).exists() and _is_free(name, edges):
            save_text(path, text)
        if path.is_file() and path.read_bytes() == text.encode():
            break
    return path


def _as_yaml(values: Mapping[str, Any]) -> str:
    return yaml.safe_dump(values, sort_keys=False, allow_unicode=True)


def _is_ours(path: Path, values: Mapping[str, Any]) -> bool:
    """Whether the command could have written it for the same dataset."""
    old = read_config(path)
    tasks = old.get("experiments") or {}
    return (
        path.read_bytes() == _as_yaml(old).encode()
        and old.keys() <= {"name", "effort", "minutes", "datasets", "experiments", "predict"}
        and old.get("datasets") == values["datasets"]
        and tasks == {task: {"task": task} for task in tasks}
    )


def _is_free(name: str, edges: UserFile) -> bool:
    """Whether the report's folder is empty, or was made from these edges by a lost config."""
    folder, study = Path("reports", name), Owner(origin=(), sources=edges.identity)
    owners = owners_of(folder)
    return all(owner.became(study) for owner in owners) if owners else not any(folder.glob("*"))


class _RefusingRepeats(yaml.SafeLoader):
    """YAML would silently keep only the last of two experiments with one name."""

    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict[Any, Any]:
        first: dict[str, int] = {}
        for place, (key, _) in enumerate(node.value):
            if isinstance(key, yaml.ScalarNode) and first.setdefault(key.value, place) < place:
                line = key.start_mark.line + 1
                raise yaml.YAMLError(f"line {line} repeats the key {key.value!r}. Keep one.")
        return super().construct_mapping(node, deep)
