"""Movement: one zone each, all at once, after the intents and before any attack."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from mypy_extensions import i64

from autoplay.engine.decisions import Action
from autoplay.engine.dice import lots
from autoplay.engine.game import STANDING
from autoplay.engine.zones import NO_OBSTACLE
from autoplay.systems.vale.rules.actions import OnEnemy
from autoplay.systems.vale.rules.checks import attempt
from autoplay.systems.vale.state.character import Character, Side
from autoplay.systems.vale.state.intent import MELEE, MOVE
from autoplay.systems.vale.state.setup import Zone

if TYPE_CHECKING:
    from autoplay.systems.vale.rules.fight import Fight

ZONE: Final = "zone"
COIN: Final = lots(2)


def move_everyone(game: Fight) -> None:
    """Those bound for a zone go there. Those going for an enemy then follow it."""
    for me in game.characters:
        if me.intent.kind == MOVE:
            _step(me, me.intent.aim)
    first, second = game.party, game.foes
    party_chases, foes_chase = _anyone_chasing(first), _anyone_chasing(second)
    if not (party_chases or foes_chase):
        return
    # Two who charge each other must meet and not swap places, so a coin says who is quicker.
    if party_chases and foes_chase and game.dice.roll(COIN, game.luck) == 1:
        first, second = second, first
    while _anyone_chasing(first) or _anyone_chasing(second):
        _give_chase(first)
        _give_chase(second)


def _chasing(me: Character) -> bool:
    return me.intent.kind == MELEE and not me.moved and me.target().zone != me.zone


def _anyone_chasing(side: Side) -> bool:
    for me in side.members:
        if _chasing(me):
            return True
    return False


def _give_chase(side: Side) -> None:
    for me in side.members:
        if _chasing(me):
            _step(me, me.route_to(me.target().zone).walk)


def _step(me: Character, zone: i64) -> None:
    game = me.game
    game.announce("Movement")
    me.moved = True
    obstacle = me.route_to(zone).obstacle
    barred = obstacle != NO_OBSTACLE and not me.sheet.incorporeal
    if barred and not attempt(me, game.setup.obstacles[obstacle], 0):
        game.tell("stopped", me, None, 0)
        return
    enter(me, zone)
    game.tell("move", me, None, 0, game.setup.zones[zone].name)


def enter(me: Character, zone: i64) -> None:
    me.zone = zone
    me.arrived = len(me.game.setup.zones[zone].hazards) > 0


class Approach(OnEnemy):
    name = "approach"
    about = "Move one zone toward an enemy, and melee if you meet it."

    def allows(self, me: Character, target: Character) -> bool:
        return target.status == STANDING and target.zone != me.zone and me.effects.held == 0

    def perform(self, me: Character, target: Character) -> None:
        me.intent.kind, me.intent.aim = MELEE, target.index
        me.game.tell("means to approach", me, target, 0)


class Move(Action[Character, Zone]):
    name = "move"
    about = "Go to a neighbouring zone in place of attacking."
    aims_at = ZONE

    def targets(self, me: Character) -> list[Zone]:
        return me.game.setup.zones[me.zone].neighbours

    def allows(self, me: Character, target: Zone) -> bool:
        return me.effects.held == 0

    def perform(self, me: Character, target: Zone) -> None:
        me.intent.kind, me.intent.aim = MOVE, target.index
        me.game.tell("means to move", me, None, 0, target.name)
