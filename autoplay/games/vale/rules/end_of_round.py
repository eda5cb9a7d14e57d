"""The end of a round, when its hits take effect (Shadow Vale, "Combat" and "Injuries").

Ours: how long effects last, the Injury table, and what it takes to dispel, repel or knock down.
"""

# Compiled by mypyc.

from mypy_extensions import i64

from autoplay.engine.actors import STANDING, TAKEN_OUT
from autoplay.engine.dice import uniform_die
from autoplay.engine.zones import NO_OBSTACLE
from autoplay.games.vale.rules.harm import DEAD, DYING, INCAPACITATED, wound
from autoplay.games.vale.rules.moving import enter
from autoplay.games.vale.state.character import Character
from autoplay.games.vale.state.effects import LASTING
from autoplay.games.vale.state.intent import END_OF_ROUND, FLEE
from autoplay.games.vale.state.sheet import (
    ANIMAL,
    CONDITIONS,
    HEALTH_AND_INJURIES,
    HEALTH_ONLY,
    INFERNAL,
    MONSTER,
    PARAGON,
)


def resolve_effects(me: Character) -> None:
    effects = me.effects
    overkill = me.health < 0 and me.sheet.harm == HEALTH_AND_INJURIES and me.rules.overkill_injures
    # All the round's hits count as one here, so that their order makes no difference.
    if overkill and effects.new_injuries == 0 and _took_a_hit_that_can_injure(me):
        me.effects_to_change().new_injuries = 1
    if effects.present:
        _suffer_poison(me)
        effects.count_down()
        _take_injuries(me)
        _take_marks(me)
        _wear_armor(me)
        _wear_weapon(me)
    _fall_if_beaten(me)
    if me.status == STANDING and effects.present:
        _be_knocked_back(me)
        effects.worst_blow = 0
        if me.rules.shrug_lapses:
            effects.shrugged = 0
        effects.forget_if_over()
        me.refresh()
    me.pending_steps &= ~END_OF_ROUND  # no second pass is needed


def wound_at_once(me: Character, damage: i64) -> None:
    """Between rounds, so that it takes effect now and nothing else counts down."""
    pending, steps = me.pending_steps, me.game.steps_left
    wound(me, damage, False, True)
    _take_injuries(me)
    _take_marks(me)
    _fall_if_beaten(me)
    me.effects.worst_blow, me.struck = 0, False
    me.refresh()
    me.pending_steps, me.game.steps_left = pending, steps


def gets_away(me: Character) -> bool:
    """After the round's hits. With no enemy left standing, there is nobody to flee from."""
    return me.intent.kind == FLEE and me.effects.held == 0 and me.enemy.standing > 0


def _took_a_hit_that_can_injure(me: Character) -> bool:
    """Of one who is below 0. Any damage can, but for a drain and what comes through Adamantite."""
    if me.game.setup.draining:
        return me.struck
    armor = me.sheet.armor
    return armor is None or not armor.adamantite


def _suffer_poison(me: Character) -> None:
    dose = me.effects.poison - me.effects.shrugged
    if dose > 0:
        me.game.log_event("poison", me, None, 0)
        wound(me, dose, me.effects.poisoned == LASTING, False)


def _take_injuries(me: Character) -> None:
    effects, rules = me.effects, me.rules
    while effects.new_injuries > 0:
        effects.new_injuries -= 1
        kind = me.game.dice.roll(rules.injury_die, me.fiction_rng)
        effects.add_injury(kind)
        injury = rules.injuries[kind]
        me.game.log_event("injury", me, None, injury.days, injury.description)


def _take_marks(me: Character) -> None:
    effects = me.effects
    if effects.new_marks:
        effects.marks += effects.new_marks
        effects.new_marks = 0
        if me.sheet.harm == CONDITIONS:
            effects.marked = me.rules.condition_rounds
            me.game.log_event("condition", me, None, effects.marks, str(me.weakness()))


def _wear_armor(me: Character) -> None:
    effects, armor = me.effects, me.sheet.armor
    if effects.new_armor_wear and armor is not None:
        effects.armor_wear = min(effects.armor_wear + effects.new_armor_wear, armor.most)
        effects.new_armor_wear = 0
        me.game.log_event("dented", me, None, effects.armor_wear)


def _wear_weapon(me: Character) -> None:
    effects, weapon = me.effects, me.sheet.weapon
    lost = min(effects.new_weapon_wear, weapon.bonus - effects.weapon_wear)
    effects.new_weapon_wear = 0
    if lost > 0:
        effects.weapon_wear += lost
        me.game.log_event("blunted", me, None, weapon.bonus - effects.weapon_wear, weapon.name)


def _fall_if_beaten(me: Character) -> None:
    effects, harm = me.effects, me.sheet.harm
    if harm in (HEALTH_AND_INJURIES, HEALTH_ONLY):
        if me.health <= 0:
            me.health = 0
            _fall(me, _fate_at_no_health(me))
    elif me.sheet.incorporeal:
        if effects.marks >= me.rules.wins_to_dispel:
            _fall(me, "dispelled")
    elif harm == CONDITIONS:
        if effects.marks >= me.rules.conditions_to_repel:
            _fall(me, "repelled")
    elif effects.worst_blow == DEAD:
        _fall(me, "dead")
    elif effects.worst_blow == DYING:
        me.dies_in_round = me.game.rounds + me.rules.dying_rounds
        _fall(me, "dying", me.rules.dying_rounds)
    elif effects.worst_blow == INCAPACITATED:
        _fall(me, "unconscious")


def _fate_at_no_health(me: Character) -> str:
    """ "Combat" and "Otherworlders"."""
    kind = me.sheet.kind
    if me.sheet.horde:
        return "scattered"
    if kind in (ANIMAL, MONSTER):
        return "dead"
    if kind == INFERNAL:
        return "regenerating"
    return "repelled" if kind == PARAGON else "unconscious"


def _fall(me: Character, how: str, rounds: i64 = 0) -> None:
    if how == "dead":
        me.dies_in_round = me.game.rounds
    me.leave(TAKEN_OUT)
    me.game.log_event(how, me, None, rounds)


def _be_knocked_back(me: Character) -> None:
    """Enough knockback ("Artifacts") fells a cuirass's wearer and throws it a zone: ours."""
    game, force = me.game, me.effects.knockback
    me.effects.knockback = 0
    if force < me.rules.knockdown_damage:
        return
    me.effects.stunned = 1
    neighbours = game.setup.zones[me.zone].neighbours
    ways = [zone for zone in neighbours if me.route_to(zone.index).obstacle == NO_OBSTACLE]
    if ways:
        enter(me, ways[game.dice.roll(uniform_die(len(ways)), me.fiction_rng)].index)
    game.log_event("knocked down", me, None, 0, game.setup.zones[me.zone].name)
