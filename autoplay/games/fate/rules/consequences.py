"""Consequences: taking one, and moving one to a milder or a worse slot."""

# Compiled by mypyc.

from typing import Final

from mypy_extensions import i64

from autoplay.engine.actors import TAKEN_OUT
from autoplay.games.fate.state.aspects import Aspect
from autoplay.games.fate.state.character import Character
from autoplay.games.fate.state.durability import durability_against
from autoplay.games.fate.state.sheet import EXTREME, MENTAL, MODERATE, PHYSICAL
from autoplay.games.fate.state.stress import bit, has

NO_SLOT: Final = -1


def take_consequence(victim: Character, place: i64, harm: i64, forced: bool = True) -> Aspect:
    """Fate Core, "Consequences".

    The other side gets its free invoke, if one of them `forced` the consequence.
    """
    slot = victim.sheet.slots[place]
    aspect = _fill(victim, place, harm == MENTAL)
    if forced:
        aspect.grant(1 - victim.side, victim.rules.consequence_invokes)
    victim.game.last_consequence = aspect
    victim.game.log_event("consequence", victim, None, slot.shifts, slot.name)
    return aspect


def take_out(victim: Character) -> None:
    """Fate Core, "Resolving Attacks": whoever cannot absorb a hit is taken out."""
    victim.game.log_event("taken out", victim, None, 0)
    victim.leave(TAKEN_OUT)


def free_slot(me: Character, harm: i64, least: i64, most: i64) -> i64:
    """The place of the lowest free slot whose severity is in that range, or NO_SLOT."""
    for place, slot in durability_against(me, harm).free:
        if least <= slot.severity <= min(most, EXTREME - 1):
            return place
    return NO_SLOT


def severity(me: Character, wound: Aspect) -> i64:
    return me.sheet.slots[wound.origin].severity


def wounds(me: Character) -> list[Aspect]:
    """The character's consequences, the worst first."""
    return [aspect for aspect in reversed(me.aspects.all) if aspect.is_consequence]


def can_ease(me: Character, wound: Aspect, steps: i64) -> bool:
    """Dying Sun magic, "Healing Hands".

    A mild consequence clears. Any other needs a free slot to move down to.
    """
    milder = severity(me, wound) - steps
    return milder <= 0 or free_slot(me, PHYSICAL, milder, milder) != NO_SLOT


def treatable(me: Character, by_healer: bool) -> Aspect | None:
    """Ours: the worst physical consequence that can be eased.

    Without a healer, it is a moderate one at most.
    """
    for wound in wounds(me):
        within = not wound.treated if by_healer else severity(me, wound) <= MODERATE
        if within and not wound.mental and severity(me, wound) < EXTREME and can_ease(me, wound, 1):
            return wound
    return None


def worst_to_negate(me: Character) -> Aspect | None:
    """Ours: the worst mild or moderate consequence that can still be invoked."""
    for wound in wounds(me):
        if severity(me, wound) <= MODERATE and not wound.negated:
            return wound
    return None


def ease(me: Character, wound: Aspect, steps: i64) -> None:
    """Dying Sun magic, "Healing Hands": moves a consequence to a milder slot, or clears it."""
    milder = severity(me, wound) - steps
    place = free_slot(me, PHYSICAL, milder, milder) if milder > 0 else NO_SLOT
    _move(me, wound, place)
    if place == NO_SLOT:
        me.game.log_event("healed", me, None, 0, wound.name)
    else:
        me.game.log_event(
            "becomes", me, None, 0, f"{wound.name} becomes a {me.sheet.slots[place].name}"
        )


def worsen(me: Character, wound: Aspect) -> None:
    """Ours: moves a consequence to a worse slot.

    With none free it costs a second consequence, or else takes the character out.
    """
    harm = MENTAL if wound.mental else PHYSICAL
    place = free_slot(me, harm, severity(me, wound) + 1, EXTREME)
    second = free_slot(me, harm, 0, EXTREME)
    if place != NO_SLOT:
        _move(me, wound, place)
        me.game.last_consequence = None
        me.game.log_event(
            "becomes", me, None, 0, f"{wound.name} becomes a {me.sheet.slots[place].name}"
        )
    elif second != NO_SLOT:
        take_consequence(me, second, harm)
    else:
        take_out(me)


def _fill(me: Character, place: i64, mental: bool) -> Aspect:
    me.taken |= bit(place)
    aspect = me.aspects.gain(place)
    aspect.mental = mental
    return aspect


def _move(me: Character, wound: Aspect, place: i64) -> None:
    """Moves a consequence to another slot, with its free invokes. NO_SLOT clears it."""
    if place != NO_SLOT:
        moved = _fill(me, place, wound.mental)
        moved.treated, moved.negated, moved.compelled = (
            wound.treated,
            wound.negated,
            wound.compelled,
        )
        moved.grant(1 - me.side, wound.free_invokes(1 - me.side))
        me.old |= bit(place) * has(me.old, wound.origin)
    me.taken &= ~bit(wound.origin)
    me.old &= ~bit(wound.origin)
    me.aspects.remove(wound)
