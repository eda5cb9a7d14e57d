"""Compels. The book gives them no numbers, so their effects and how often they arise are ours."""

from typing import Final

from autoplay.engine.decisions import Action, Decision
from autoplay.engine.game import PARTY
from autoplay.engine.vocabulary import CHARACTER, OPPONENT
from autoplay.systems.fate.rules.actions import OnSelf
from autoplay.systems.fate.state.aspects import Aspect
from autoplay.systems.fate.state.character import Character


def offer_compel(me: Character) -> None:
    if me.heeds(COMPEL) and me.game.dice.happens(me.rules.compel_chance, me.fiction):
        me.game.decide(COMPEL, me)


def _weak_spot(target: Character) -> Aspect | None:
    """Each aspect can be compelled once in a conflict."""
    for aspect in target.aspects.all:
        if not (aspect.compelled or aspect.hidden or aspect.is_advantage_for(target.side)):
            return aspect
    return None


def _compel(me: Character, target: Character, stall: bool) -> None:
    game, aspect = me.game, _weak_spot(target)
    assert aspect is not None
    aspect.compelled = True
    pays = me.side == PARTY and target is not me
    if pays:
        me.spend_point()
    game.tell("paid compel" if pays else "compel", me, target, 0, aspect.describe())
    game.compel_stalls = stall
    target.opponent = me
    if target is not me and game.decide(COMPELLED, target) is REFUSE:
        target.spend_point()
        game.tell("refuse compel", target, None, 1)
        return
    target.gain_point()
    if stall:
        target.stalled = True
        game.tell("stalled", target, None, 1)
    else:
        target.penalty += me.rules.compel_penalty
        game.tell("hindered", target, None, me.rules.compel_penalty)


class Hinder(Action[Character, Character]):
    name = "hinder"
    about = "Compel an enemy's aspect, for a penalty on its next roll."
    aims_at = CHARACTER

    def targets(self, me: Character) -> list[Character]:
        return me.enemy.members if me.side != PARTY or me.spare_points() > 0 else me.nobody

    def allows(self, me: Character, target: Character) -> bool:
        return target.standing and _weak_spot(target) is not None

    def perform(self, me: Character, target: Character) -> None:
        _compel(me, target, False)


class Stall(Hinder):
    name = "stall"
    about = "Compel an enemy's aspect, so that it loses its next turn."

    def allows(self, me: Character, target: Character) -> bool:
        return me.rules.compels_stall and not target.stalled and super().allows(me, target)

    def perform(self, me: Character, target: Character) -> None:
        _compel(me, target, True)


class SelfCompel(OnSelf):
    name = "self compel"
    about = "Compel your own aspect: a penalty on your next roll, for a fate point."

    def allows(self, me: Character, target: Character) -> bool:
        return _weak_spot(me) is not None

    def perform(self, me: Character, target: Character) -> None:
        _compel(me, me, False)


class NoCompel(OnSelf):
    name = "pass"
    about = "Propose nothing."


class Refuse(OnSelf):
    name = "refuse"
    about = "Pay a fate point to avoid the complication."

    def allows(self, me: Character, target: Character) -> bool:
        return me.spare_points() > 0


class Accept(OnSelf):
    name = "accept"
    about = "Take the complication and a fate point."


REFUSE: Final = Refuse()
COMPEL: Final = Decision(
    "compel",
    "As your turn starts, the fiction offers a compel.",
    [Hinder(), Stall(), SelfCompel()],
    [NoCompel()],
)
COMPELLED: Final = Decision(
    "compelled", "You are compelled.", [REFUSE], [Accept()], (OPPONENT, "compel")
)
