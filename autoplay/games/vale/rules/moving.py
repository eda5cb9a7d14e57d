"""Movement is ours: one zone each, all at once, after the intents and before any attack."""

# Compiled by mypyc.

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from mypy_extensions import i64

from autoplay.engine.actors import STANDING
from autoplay.engine.decisions import Action
from autoplay.engine.dice import uniform_die
from autoplay.engine.zones import NO_OBSTACLE
from autoplay.games.vale.rules.actions import OnEnemy
from autoplay.games.vale.rules.checks import attempt
from autoplay.games.vale.state.character import Character
from autoplay.games.vale.state.intent import MELEE, MOVE
from autoplay.games.vale.state.setup import Zone

if TYPE_CHECKING:
    from autoplay.games.vale.rules.fight import Fight

ZONE: Final = "zone"


def move_everyone(game: Fight) -> None:
    """Those bound for a zone go there. Those going for an enemy follow, once it has moved."""
    for me in game.characters:
        if me.intent.kind == MOVE:
            _step(me, me.intent.aim)
    while True:
        stepped = waiting = False
        for me in game.characters:
            if _chasing(me):
                if _may_yet_move(me.target()):
                    waiting = True
                else:
                    _give_chase(me)
                    stepped = True
        if not stepped:  # a step may leave behind somebody who was passed over
            if not waiting:
                return
            _break_cycle(game)


def _chasing(me: Character) -> bool:
    return me.intent.kind == MELEE and _may_step(me) and me.target().zone != me.zone


def _may_step(me: Character) -> bool:
    """One whose orders keep it where it is follows nobody."""
    return not me.moved and (me.orders is None or not me.orders.is_at_post())


def _may_yet_move(me: Character) -> bool:
    """One who is already with its target will still follow, if that target goes."""
    for _ in range(i64(len(me.game.characters))):
        if me.intent.kind != MELEE or not _may_step(me):
            return False
        if me.target().zone != me.zone:
            return True
        me = me.target()
    return False


def _break_cycle(game: Fight) -> None:
    """Chasers who wait for each other, as when two charge, draw lots for who moves first."""
    for me in game.characters:
        if _chasing(me) and _leads_to(me, me):
            cycle = [each for each in game.characters if _chasing(each) and _leads_to(me, each)]
            _give_chase(cycle[game.dice.roll(uniform_die(len(cycle)), game.dice_rng)])
            return


def _leads_to(me: Character, other: Character) -> bool:
    """Whether following targets from `me` reaches `other`. All chasers are waiting."""
    for _ in range(i64(len(me.game.characters))):
        me = me.target()
        if me is other:
            return True
    return False


def _give_chase(me: Character) -> None:
    _step(me, me.game.setup.zones[me.zone].toward[me.target().zone])


def _step(me: Character, zone: i64) -> None:
    game = me.game
    game.announce("Movement")
    me.moved = True
    obstacle = me.route_to(zone).obstacle
    barred = obstacle != NO_OBSTACLE and not me.sheet.incorporeal
    if barred and not attempt(me, game.setup.obstacles[obstacle], 0):
        game.log_event("stopped", me, None, 0)
        return
    enter(me, zone)
    game.log_event("move", me, None, 0, game.setup.zones[zone].name)


def enter(me: Character, zone: i64) -> None:
    me.zone = zone
    me.arrived = len(me.game.setup.zones[zone].hazards) > 0


class Approach(OnEnemy):
    name = "approach"
    about = "Move one zone toward an enemy, by the fewest zones, and melee if you meet it."

    def allows(self, me: Character, target: Character) -> bool:
        return target.status == STANDING and target.zone != me.zone and me.effects.held == 0

    def perform(self, me: Character, target: Character) -> None:
        me.intent.kind, me.intent.aim = MELEE, target.index
        me.game.log_event("means to approach", me, target, 0)


class Move(Action[Character, Zone]):
    name = "move"
    about = "Go to a neighbouring zone in place of attacking."
    aims_at = ZONE

    def targets(self, me: Character) -> list[Zone]:
        return me.game.setup.zones[me.zone].neighbours

    def allows(self, me: Character, target: Zone) -> bool:
        return me.effects.held == 0

    def perform(self, me: Character, target: Zone) -> None:
        declare_move(me, target)


def declare_move(me: Character, zone: Zone) -> None:
    me.intent.kind, me.intent.aim = MOVE, zone.index
    me.game.log_event("means to move", me, None, 0, zone.name)
