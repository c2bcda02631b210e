"""Finding tasks by their files' names."""

from functools import cache
from pathlib import Path


@cache
def task_modules() -> dict[str, str]:
    """Each task's name and module: `tasks/<name>.py`, or `tasks/<name>/task.py`."""
    folder = Path(__file__).parents[1]
    modules = {path.stem: path.stem for path in folder.glob("[!_]*.py")}
    modules |= {path.parent.name: f"{path.parent.name}.task" for path in folder.glob("*/task.py")}
    return {
        name: f"graphchorus.tasks.{modules[name]}" for name in sorted(modules.keys() - {"base"})
    }
