"""A fight's `[objective]`, as any game's files write it."""

from collections.abc import Callable, Sequence
from typing import Any, Self

from pydantic import model_validator

from autoplay.engine.actors import FOES, PARTY
from autoplay.engine.errors import InputError, within
from autoplay.engine.names import look_up
from autoplay.engine.objective import NOWHERE, Objective
from autoplay.engine.zones import ZoneMap
from autoplay.files.forms import Form, Many, Name
from autoplay.games.base_forms import (
    Round,
    SceneForm,
    check_reachable,
    starting_zone,
    zone_number,
)

MOST_TASKS = 30


class AnyObjectiveForm(Form):
    reach: Name | None = None
    who: Many[Name] = []
    hold_out: Round | None = None
    take_out: Many[Name] = []
    tasks: Sequence[Any] = []  # each game has its own form, with a name and a zone
    within: Round | None = None

    @model_validator(mode="after")
    def _coherent(self) -> Self:
        if self.who and not self.reach:
            raise ValueError("who says who must reach a zone. Add reach, or remove who.")
        if self.hold_out and self.within and self.within < self.hold_out:
            raise ValueError("within ends the scene before hold_out can be met. Raise it.")
        return self


def build_objective(
    written: AnyObjectiveForm,
    scene: SceneForm,
    zone_map: ZoneMap,
    make_task: Callable[[int, Any, int], Any],
) -> Objective[Any]:
    """`make_task` takes a task's number, its form and its zone."""
    start = starting_zone(zone_map, scene.sides()[PARTY][0])
    cast = [name for _, entry in scene.cast() for name in entry.copy_names()]

    def zone(key: str, name: str | None) -> int:
        if name is None:
            return NOWHERE
        with within(key):
            check_reachable(zone_map, start, zone_number(zone_map, name), name)
        return zone_number(zone_map, name)

    def task(index: int, form: Any) -> Any:
        with within("tasks", form.name):
            return make_task(index, form, zone("zone", form.zone))

    def characters(key: str, side: int, names: list[str]) -> list[int]:
        known: dict[str, list[int]] = {}
        for entry in scene.sides()[side]:
            known |= {name: [cast.index(name)] for name in entry.copy_names()}
            known[entry.name] = [cast.index(name) for name in entry.copy_names()]
        with within(key):
            return [i for name in names for i in look_up("character", name, known)]

    def from_here(key: str, last: int | None) -> int:
        """A round's number, counted from where the scene starts."""
        if last and last <= scene.rounds_before:
            raise InputError("this is over before from_here starts. Raise it.", key)
        return last - scene.rounds_before if last else 0

    with within("objective"):
        return Objective(
            reach=zone("reach", written.reach),
            runners=characters("who", PARTY, written.who),
            hold_out=from_here("hold_out", written.hold_out),
            take_out=characters("take_out", FOES, written.take_out),
            tasks=[task(index, form) for index, form in enumerate(written.tasks)],
            within=from_here("within", written.within),
        )
