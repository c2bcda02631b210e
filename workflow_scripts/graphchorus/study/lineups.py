"""Which methods an experiment runs on one dataset, and which of them a chorus combines."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from graphchorus.data.facts import Facts
from graphchorus.methods.base import Step
from graphchorus.methods.blends.tuned import TunedMember
from graphchorus.methods.recipes import Recipe, Roster
from graphchorus.study.config import Effort, ExperimentConfig
from graphchorus.study.effort import default_methods, objection
from graphchorus.study.variants import Variants

_BY_CHANCE = ("random", "majority")


@dataclass(frozen=True)
class Lineup:
    recipes: dict[str, Recipe]
    left_out: dict[str, str]
    """For each method, the rest of a sentence that starts with its name and says why."""

    def without(self, methods: Mapping[str, str]) -> "Lineup":
        kept = {name: recipe for name, recipe in self.recipes.items() if name not in methods}
        return Lineup(kept, self.left_out | dict(methods))


@dataclass(frozen=True)
class Casting:
    """What an experiment asks for, whatever the dataset."""

    config: ExperimentConfig
    effort: Effort
    variants: Variants
    role: type[Step]
    where: str

    def resolve(self, methods: Iterable[str], members: Iterable[str] = ()) -> dict[str, Recipe]:
        roster = Roster(self.variants.settings, self.config.head, tuple(members))
        return {
            method: roster.recipe(method, self.role, f"{self.where}.methods")
            for method in self.variants.spelt_out(methods)
        }

    def lineup(self, facts: Facts) -> Lineup:
        """By default a chorus combines the effort's methods, and any others that are listed."""
        listed = self.resolve(self.config.methods or ())
        choruses = [name for name, recipe in listed.items() if _has_chorus(recipe)]
        wants_usual = not listed or any(map(self._picks_no_members, choruses))
        usual = self._usual(facts) if wants_usual else Lineup({}, {})
        solo = Lineup(listed, {}).without(_obstacles(listed, facts, spare=choruses))
        pool = usual.recipes | solo.recipes
        members = [
            name
            for name, recipe in pool.items()
            if recipe.name not in _BY_CHANCE and not _has_chorus(recipe)
        ]
        recipes = self.resolve(solo.recipes if listed else usual.recipes, members)
        unused = {name: why for name, why in usual.left_out.items() if name not in listed}
        return Lineup(recipes, unused | solo.left_out).without(_obstacles(recipes, facts))

    def _usual(self, facts: Facts) -> Lineup:
        task = self.config.task
        recipes: dict[str, Recipe] = {}
        unbuilt: dict[str, str] = {}
        for name in default_methods(task, self.effort, facts):
            try:
                recipes |= self.resolve([name])
            except TunedMember as error:
                unbuilt[name] = f"needs the vectors of {error.method}, which is tuned"
        solo = {name: recipe for name, recipe in recipes.items() if not recipe.is_chorus}
        objections = {
            name: why
            for name, recipe in solo.items()
            if (why := objection(task, self.effort, name, recipe, facts))
        }
        return Lineup(recipes, unbuilt).without(objections | _obstacles(solo, facts))

    def _picks_no_members(self, chorus: str) -> bool:
        return getattr(Roster(self.variants.settings).method(chorus, ""), "members", None) is None


def _has_chorus(recipe: Recipe) -> bool:
    return any(part.is_chorus for part in recipe.walk())


def _obstacles(
    recipes: Mapping[str, Recipe], facts: Facts, spare: Iterable[str] = ()
) -> dict[str, str]:
    return {
        name: why if part is recipe.method else f"stands on {part.name}, which {why}"
        for name, recipe in recipes.items()
        for part in (() if name in spare else recipe.walk())
        if (why := part.step.obstacle(facts))
    }
