"""A scene as its game master needs it at the table: stat blocks, turn order and features."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from autoplay.engine.actors import ABSENT, FOES, STANDING, STATUSES, Actor
from autoplay.engine.game import Game
from autoplay.games.base_forms import CharacterForm, SceneForm, Settings

Line = tuple[str, str]  # a label, and its text


@dataclass(frozen=True)
class Track:
    """Boxes to tick. One with no boxes is a space to write in."""

    name: str
    boxes: Sequence[str] = ()  # what is printed in each
    ticked: frozenset[int] = frozenset()  # the places of those that start ticked


@dataclass(frozen=True)
class StatBlock:
    name: str
    about: str = ""  # such as its tier
    lines: Sequence[Line] = ()
    tracks: Sequence[tuple[str, Sequence[Track]]] = ()  # by copy or member, or under ""


@dataclass(frozen=True)
class Stakes:
    """What a scene that is no fight is played for."""

    success: str = "succeed"  # as in "the chance to succeed"
    figures: dict[str, str] = field(default_factory=dict)  # numbers, by what each is


@dataclass(frozen=True)
class Briefing:
    opposition: Sequence[StatBlock]
    order: str = ""
    scene: Sequence[Line] = ()  # such as its aspects and hazards
    zones: Mapping[str, Sequence[str]] = field(default_factory=dict)  # what is in each
    healed: str = "HEALTH"  # what a trigger's `heal` counts
    stakes: Stakes | None = None


def blank_boxes(name: str, count: int, ticked: int = 0) -> Track:
    return Track(name, [""] * count, frozenset(range(ticked)))


def countdown(name: str, full: int, left: int) -> Track:
    """Boxes numbered down to 1, so that the first empty one is what is left."""
    return Track(name, [str(n) for n in range(full, 0, -1)], frozenset(range(full - left)))


def in_words(value: Any) -> str:
    """A value of a scenario file, without its brackets and quotes."""
    if isinstance(value, Mapping):
        return ", ".join(
            f"{key.replace('_', ' ')} {'' if each is True else in_words(each)}".strip()
            for key, each in value.items()
        )
    if isinstance(value, list | tuple):
        return ", ".join(map(in_words, value))
    return "none" if value is None or value is False else str(value)


def copies_of(entry: CharacterForm, game: Game) -> list[Any]:
    return [actor for actor in game.actors if actor.name in entry.copy_names()]


def with_copies(block: StatBlock, copies: Iterable[tuple[Actor, Sequence[Track]]]) -> StatBlock:
    """One block for like characters, with a row of boxes for each."""
    rows = [(actor.name.removeprefix(block.name), actor.status, boxes) for actor, boxes in copies]
    tracks = [
        (f"{number} {STATUSES[status] * (status not in (STANDING, ABSENT))}".strip(), boxes)
        for number, status, boxes in rows
    ]
    return replace(block, name=block.name + f" x{len(rows)}" * (len(rows) > 1), tracks=tracks)


def as_written(scene: SceneForm, settings: Settings, game: Game) -> Briefing:
    """For any game: each foe's keys as its file gives them, with boxes for `health`."""
    blocks = []
    for entry in scene.sides()[FOES]:
        keys = entry.model_dump(exclude={*CharacterForm.model_fields}, exclude_none=True)
        health = keys.pop("health", None)
        tracks = [countdown("Health", health, health) if isinstance(health, int) else Track("Harm")]
        lines = [(key.replace("_", " ").capitalize(), in_words(v)) for key, v in keys.items() if v]
        copies = [(actor, tracks) for actor in copies_of(entry, game)]
        blocks.append(with_copies(StatBlock(entry.name, "", lines), copies))
    return Briefing(blocks)
