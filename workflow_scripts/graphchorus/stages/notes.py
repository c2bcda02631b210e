"""Gathering what an evaluation's methods noted while they were fitted."""

from typing import Any

from graphchorus.common.files import load_json
from graphchorus.stages.work import Work


def fitting_notes(work: Work) -> dict[str, Any]:
    """`curves`, in rows of method, view, curve, epoch and value; and each ensemble's choices."""
    curves = []
    chosen: dict[str, dict[str, Any]] = {"weights": {}, "smoothing": {}}
    for place, path in work.inputs_under("notes").items():
        view, _, method = place.partition("/")
        notes = load_json(path)
        for curve, values in notes.get("curves", {}).items():
            curves += [(method, view, curve, *point) for point in enumerate(values, 1)]
        if "weights" in notes and view != "valid":
            for choice in chosen.keys() & notes.keys():
                chosen[choice][method] = notes[choice]
    return {"curves": curves, **chosen}
