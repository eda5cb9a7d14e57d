"""Traps, and how to avert them (Shadow Vale, "Surprise Checks" and "Fate Checks")."""

# Compiled by mypyc.

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from autoplay.engine.actors import STANDING
from autoplay.engine.decisions import Decision
from autoplay.games.vale.rules.actions import OnSelf
from autoplay.games.vale.rules.checks import attempt
from autoplay.games.vale.rules.hits import mean_damage, strike
from autoplay.games.vale.state.character import Character
from autoplay.games.vale.state.dice import TWO_D
from autoplay.games.vale.state.intent import HAZARDS
from autoplay.games.vale.state.setup import Hazard

if TYPE_CHECKING:
    from autoplay.games.vale.rules.fight import Fight

HAZARD: Final = "hazard"


def expose_to_hazards(game: Fight) -> None:
    for me in game.characters:
        if me.status == STANDING:
            for hazard in game.setup.zones[me.zone].hazards:
                if _threatens(hazard, me):
                    me.schedule(HAZARDS)
            if not me.pending_steps & HAZARDS:
                me.arrived = False


def is_set_for(hazard: Hazard, me: Character) -> bool:
    return not (
        me.game.spent_hazards & hazard.bit or hazard.spares == me.side or me.sheet.incorporeal
    )


def _threatens(hazard: Hazard, me: Character) -> bool:
    return (hazard.constant or me.arrived) and is_set_for(hazard, me)


def face_hazards(me: Character) -> None:
    game = me.game
    for hazard in game.setup.zones[me.zone].hazards:
        if _threatens(hazard, me):
            _face(me, hazard)
    me.arrived = False


def _face(me: Character, hazard: Hazard) -> None:
    """A check may give warning. Failing that, a player's character may make a Fate Check."""
    game, damage_at_stake = me.game, mean_damage(hazard.harm, me)
    if hazard.warning is None:
        game.log_event("hazard", me, None, 0, hazard.harm.name)
    elif attempt(me, hazard.warning, damage_at_stake):
        game.log_event("avoids", me, None, 0)
        return
    if hazard.once:
        game.sprung_hazards |= hazard.bit
    game.damage_at_stake = damage_at_stake
    if not passes_fate_check(me):
        strike(None, hazard.harm, hazard.harm.dice, me)


def passes_fate_check(me: Character) -> bool:
    """An NPC fails without a roll."""
    game, rules = me.game, me.rules
    if not me.sheet.player:
        return False
    if game.decide(MISFORTUNE, me).action is ACCEPT_FATE:
        me.fate = max(me.fate - rules.fate_relief, min(me.fate, rules.lowest_fate))
        game.log_event("accept fate", me, None, me.fate)
        return False
    to_beat = me.fate + rules.fate_rise if rules.fate_rises_first else me.fate
    me.fate += rules.fate_rise
    dice = game.dice.roll(TWO_D, me.dice_rng)
    game.log_event("lucky" if dice > to_beat else "unlucky", me, None, dice, str(to_beat))
    return dice > to_beat


class AcceptFate(OnSelf):
    name = "accept fate"
    about = "Let it happen, and lower your FATE."


class FateCheck(OnSelf):
    name = "fate check"
    about = "Raise your FATE, and avert it by rolling above that."


ACCEPT_FATE: Final = AcceptFate()
MISFORTUNE: Final = Decision(
    "misfortune",
    "A hazard or other misfortune is about to strike a player's character.",
    [ACCEPT_FATE],
    [FateCheck()],
    (HAZARD,),
)
