"""What damage does to each kind of being (Shadow Vale, "Injuries", "Mortals" and "Paragons")."""

# Compiled by mypyc.

from typing import Final

from mypy_extensions import i64

from autoplay.games.vale.state.character import Character
from autoplay.games.vale.state.effects import LASTING
from autoplay.games.vale.state.intent import END_OF_ROUND
from autoplay.games.vale.state.sheet import CONDITIONS, HEALTH_AND_INJURIES, THRESHOLDS

GRADES: Final = ("unharmed", "Hurt", "Injured", "Incapacitated", "Dying", "dead")
HURT: Final = 1
INJURED: Final = 2
INCAPACITATED: Final = 3
DYING: Final = 4
DEAD: Final = 5


def wound(me: Character, damage: i64, darkmetal: bool, can_injure: bool) -> None:
    harm = me.sheet.harm
    if harm == THRESHOLDS:
        _wound_mortal(me, damage, can_injure and me.sheet.rating == 0)
    elif harm == CONDITIONS:
        me.effects_to_change().new_marks += 1
    else:
        me.health -= damage
        if me.game.log is not None:
            me.game.log_event("wound", me, None, damage, str(max(me.health, 0)))
        if me.health <= 0:
            me.schedule(END_OF_ROUND)
        if darkmetal and me.rules.darkmetal_wounds:
            me.effects_to_change().dark_wounds = min(me.effects.dark_wounds + damage, me.max_health)
        if can_injure and harm == HEALTH_AND_INJURIES:
            me.struck = True
            if _causes_injury(me, damage):
                me.effects_to_change().new_injuries += 1


def _causes_injury(me: Character, damage: i64) -> bool:
    rules = me.rules
    measure = me.health_at_outset if rules.injury_by_current else me.max_health
    return damage * rules.injury_divisor > measure


def _wound_mortal(me: Character, damage: i64, can_injure: bool) -> None:
    """The worst threshold that the damage reaches. Each earlier Hurt lowers them all."""
    effects = me.effects_to_change()
    grade: i64 = 0
    for threshold in me.rules.thresholds:
        if damage >= threshold - effects.marks * me.rules.hurt_lowers:
            grade += 1
    if grade == INJURED and not can_injure:
        grade = HURT
    if HURT <= grade <= INJURED:
        effects.new_marks += 1
    if grade == INJURED:
        effects.new_injuries += 1
    effects.worst_blow = max(effects.worst_blow, grade)
    me.game.log_event("threshold", me, None, damage, GRADES[grade])


def poison(me: Character, strength: i64, darkmetal: bool) -> None:
    """There is no roll ("Rolling Dice"). Ours: doses do not add up, and only Darkmetal lasts."""
    effects = me.effects_to_change()
    effects.poison = max(effects.poison, strength)
    if darkmetal or effects.poisoned == LASTING:
        effects.poisoned = LASTING
    else:
        effects.poisoned = me.rules.poison_rounds
    is_felt = effects.poison > effects.shrugged
    me.game.log_event("poisoned" if is_felt else "poison shrugged", me, None, effects.poison)
