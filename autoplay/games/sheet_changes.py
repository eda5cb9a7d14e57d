"""One step of each thing on a character's sheet, for `worth` to price."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from autoplay.engine.actors import Actor
from autoplay.games.base_forms import CharacterForm
from autoplay.games.variations import Edits

RANK, STUNT = "rank", "stunt"


@dataclass(frozen=True)
class SheetChange:
    kind: str  # such as RANK or "weapon"
    label: str  # without the character's name
    edits: Edits  # by their paths within the sheet
    removes: bool = False  # it prices a thing by taking it away


def one_more(kind: str, name: str, path: str, now: int) -> SheetChange:
    return SheetChange(kind, f"{name} +1 ({now} to {now + 1})", {path: now + 1})


def ranks(skills: dict[str, int]) -> Iterator[SheetChange]:
    return (one_more(RANK, name, f"skills.{name}", rank) for name, rank in skills.items())


def every_number(entry: CharacterForm, actor: Actor, settings: Any) -> Iterator[SheetChange]:
    """One more of each whole number on a sheet of any game, in its tables too."""
    sheet = entry.model_dump(exclude=set(CharacterForm.model_fields))
    yield from ranks(sheet.pop("skills", {}))
    yield from _numbers(sheet)


def _numbers(table: dict[str, Any], *path: str) -> Iterator[SheetChange]:
    for key, value in table.items():
        steps = (*path, str(key))
        if isinstance(value, dict):
            yield from _numbers(value, *steps)
        elif type(value) is int:
            yield one_more(steps[0], " ".join(steps).replace("_", " "), ".".join(steps), value)
