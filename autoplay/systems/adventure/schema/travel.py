"""What a game gives the rest of the product, if it has adventures."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from autoplay.engine.game import Game
from autoplay.engine.zones import Atlas
from autoplay.files.toml import Table
from autoplay.systems.adventure.rules.journey import Journey
from autoplay.systems.adventure.schema.forms import AdventureForm, StopForm
from autoplay.systems.schema import SceneForm


class PauseForm(StopForm):
    """A stop at which nothing is played. Any key of a subclass's own marks an entry as one."""

    @property
    def rests(self) -> bool:
        raise NotImplementedError

    @property
    def ends_session(self) -> bool:
        return False

    @classmethod
    def marks(cls, table: Table) -> bool:
        return any(key in cls.model_fields and key not in StopForm.model_fields for key in table)


class Played(NamedTuple):
    form: SceneForm
    new_game: Callable[[], Game]


class Provisions(NamedTuple):
    new_journey: Callable[[], Journey]
    assumptions: list[str]


def _as_written(form: Any, settings: Any, tables: Sequence[Table]) -> None:
    pass


@dataclass(frozen=True)
class Travel:
    form: type[AdventureForm]
    pause: type[PauseForm]
    stage: Callable[[Any, Any, Sequence[Played | Any], Atlas], Provisions]  # form, settings, stops
    gauges: Mapping[str, str]  # what a character has left at a door: each column and its heading
    merging: Mapping[str, int]  # how the scenes' tallies are put together
    sentences: Mapping[str, str]  # for the events between scenes
    complete: Callable[[Any, Any, Sequence[Table]], None] = _as_written  # the scenes' tables
