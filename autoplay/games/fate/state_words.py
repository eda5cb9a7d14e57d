"""A Fate character as it stands, in a few phrases, for a replay."""

from collections.abc import Iterator

from autoplay.engine.actors import PARTY
from autoplay.engine.wording import counted
from autoplay.games.fate.contest.contest import Contest
from autoplay.games.fate.project.project import Project
from autoplay.games.fate.sorcery.casting import Casting
from autoplay.games.fate.state.character import Character
from autoplay.games.fate.state.stress import has


def state_of(me: Character) -> Iterator[str]:
    yield from _progress(me)
    if me.sheet.members > 1 or me.members > 1:
        yield f"{me.members} left"
    yield from (
        each.describe(each.marked) for each in dict.fromkeys([me.body, me.mind]) if each.marked
    )
    yield from (slot.name for place, slot in enumerate(me.sheet.slots) if has(me.taken, place))
    if me.fate_points or (me.side == PARTY and not me.nameless):
        yield counted(me.fate_points, "fate points")


def _progress(me: Character) -> Iterator[str]:
    """A project or a spell is the foes' side of its scene."""
    game = me.game
    if isinstance(game, Contest):
        yield f"side's victories {game.victories[me.side]}"
    elif isinstance(game, Project) and me.side != PARTY:
        yield f"progress {game.marked} of {game.plan.boxes}"
    elif isinstance(game, Casting) and me.side != PARTY:
        if game.spell.pooled:
            yield f"power {game.gathered} of {game.spell.cost}"
        elif game.track.marked:
            yield game.track.describe(game.track.marked)
