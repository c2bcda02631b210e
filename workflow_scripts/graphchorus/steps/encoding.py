"""A step as JSON, so that a job can run it without planning the study."""

import json
from collections.abc import Mapping
from functools import cached_property
from typing import Any, NoReturn, cast

from graphchorus.common.settings import Settings
from graphchorus.common.user_code import load_class, reference_to
from graphchorus.steps.step import Artifact, Chosen, Inputs, Step
from graphchorus.steps.user_files import UserFile


def encode(step: Step) -> str:
    values = {"name": step.name, "subject": step.subject, "files": step.files, **step.arguments}
    values["shards"] = step.shards
    return json.dumps([reference_to(type(step)), step.key, values], default=_tagged)


def decode(text: str) -> Step:
    kind, key, values = json.loads(text, object_hook=_untagged)
    files = {name: UserFile(*file) for name, file in values.pop("files").items()}
    step: Step = load_class(kind)(files=files, **values)
    # Planning made the key, perhaps for other versions of the libraries than are installed here.
    vars(step)["key"] = key
    return step


class _Finished(Step):
    """A parent, of which a job knows only the folder."""

    place: str

    @cached_property
    def folder(self) -> str:
        return self.place

    def run(self, inputs: Inputs) -> NoReturn:
        raise FileNotFoundError(self.place)


def _tagged(value: object) -> Mapping[str, object]:
    if isinstance(value, Artifact):
        return {"$artifact": [value.step.folder, value.file]}
    if isinstance(value, Settings):
        return {"$settings": [reference_to(type(value)), value.model_dump(mode="json")]}
    assert isinstance(value, Chosen), value
    return {"$chosen": [value.choice, value.options]}


def _untagged(value: dict[str, Any]) -> object:
    match value:
        case {"$artifact": [folder, file]}:
            return Artifact(_Finished(name="", place=folder), file)
        case {"$settings": [kind, values]}:
            return cast(type[Settings], load_class(kind)).restore(values)
        case {"$chosen": [choice, options]}:
            return Chosen(choice, options)
    return value
