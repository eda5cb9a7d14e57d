"""The creatures that a game ships, which a scenario can use by name."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field

from autoplay.engine.errors import InputError
from autoplay.engine.names import look_up
from autoplay.files.toml import Table, fold_keys
from autoplay.games.base_forms import laid_over

HERO = "hero"  # the role of a ready character for the party
HARD = 0.75  # a fight is hard if the party wins it no more often than this


@dataclass(frozen=True)
class Threat:
    """How a starting party fares against a creature. A group, such as a mob, counts as one."""

    number: int  # the fewest that make a hard fight, or else the most that were tried
    win: float  # the party's chance against that many
    low: float  # and its 95% interval
    high: float


@dataclass(frozen=True)
class Creature:
    name: str  # as `creature` takes it
    sheet: Table  # the keys that it supplies, under its game's usual rules
    about: str = ""
    genre: str = ""
    role: str = ""
    threats: dict[str, Threat] = field(default_factory=dict)  # by the name of the rules


def with_creature(
    entry: Table,
    creatures: Iterable[Creature],
    sheet_of: Callable[[Creature], Table] = lambda creature: creature.sheet,
) -> Table:
    """For a form's validator: a character's table, laid over that of the creature that it names."""
    try:
        own = fold_keys(entry)
        name = own.get("creature")
        if not isinstance(name, str):
            return entry
        creature = look_up("creature", name, {each.name: each for each in creatures})
    except InputError as error:
        raise ValueError(error.problem) from error
    return {"name": name.title()} | laid_over(sheet_of(creature), own)
