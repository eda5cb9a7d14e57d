"""Compels. The book gives them no numbers, so their effects and how often they arise are ours."""

# Compiled by mypyc.

from typing import Final, cast

from autoplay.engine.actors import PARTY
from autoplay.engine.decisions import Action, Decision
from autoplay.engine.vocabulary import CHARACTER, OPPONENT
from autoplay.games.fate.rules.actions import LetBe, OnSelf
from autoplay.games.fate.rules.rolling import nearest_rival
from autoplay.games.fate.state.aspects import Aspect, Aspects
from autoplay.games.fate.state.character import Character
from autoplay.games.fate.state.fate_points import gain_point, spare_points, spend_point
from autoplay.games.fate.state.questions import Compel


def offer_compel(me: Character) -> None:
    """Ours: the fiction offers the chance of a compel on some turns."""
    if me.game.dice.happens(me.rules.compel_chance, me.fiction_rng):
        me.game.decide(COMPEL, me)


def compel_outside_a_conflict(me: Character) -> None:
    """Dungeon of Fate, "Aspects", leaves these free-form. Ours: a penalty on the coming roll.

    The point comes from the table, or goes to it.
    """
    game, rival = me.game, nearest_rival(me)
    aspect = _compellable([me.aspects], me)
    if rival is None or aspect is None:
        return
    if game.dice.happens(me.rules.noncombat_compel_chance, me.fiction_rng):
        aspect.compelled = True
        game.log_event("compel", rival, me, 0, aspect.describe())
        if accepts(me, rival, Compel(False, False)):
            _suffer_compel(me, False)


def _compellable(holders: list[Aspects], victim: Character) -> Aspect | None:
    """Ours: once each in a conflict. Of a character's written aspects, only its weaknesses."""
    for holder in holders:
        for aspect in holder.all:
            spent = aspect.compelled or aspect.hidden or aspect.negated or aspect.has_ended()
            if not (spent or aspect.personal or aspect.is_advantage_for(victim.side)):
                return aspect
    return None


def accepts(me: Character, proposer: Character, compel: Compel) -> bool:
    """Fate Core, "Compelling Aspects". Accepting earns a fate point, and refusing costs one."""
    game = me.game
    if game.ask(COMPELLED, me, proposer, compel).action is REFUSE:
        if not compel.gm_answers:
            spend_point(me)
            me.compels_refused += 1
        game.log_event("gm refuses" if compel.gm_answers else "refuse compel", me, None, 1)
        return False
    if not compel.gm_answers:
        gain_point(me)
        me.compels += 1
        game.log_event("accept compel", me, None, 1)
    return True


def _suffer_compel(victim: Character, stall: bool) -> None:
    """Ours: the complication is a lost turn, or a penalty on the next roll."""
    if stall:
        victim.stalled = True
        victim.game.log_event("stalled", victim, None, 1)
    else:
        victim.penalty += victim.rules.compel_penalty
        victim.game.log_event("hindered", victim, None, victim.rules.compel_penalty)


class Hinder(Action[Character, Character]):
    """Fate Core, "Compelling Aspects"."""

    name = "hinder"
    about = "Compel an enemy's aspect, for a penalty on its next roll."
    aims_at = CHARACTER
    stalls: bool = False

    def holders(self, target: Character) -> list[Aspects]:
        return [target.aspects]

    def targets(self, me: Character) -> list[Character]:
        free = me.side != PARTY and not me.rules.compels_between
        return me.enemy.members if free or spare_points(me) > 0 else me.nobody

    def allows(self, me: Character, target: Character) -> bool:
        if self.stalls and (target.stalled or not me.rules.compels_stall):
            return False
        return target.standing and _compellable(self.holders(target), target) is not None

    def perform(self, me: Character, target: Character) -> None:
        """In Core a player pays to propose. Otherwise the point passes from loser to winner."""
        game, between = me.game, me.rules.compels_between
        aspect = _compellable(self.holders(target), target)
        assert aspect is not None
        aspect.compelled = True
        if me.side == PARTY and not between:
            spend_point(me)
        kind = "paid compel" if me.side == PARTY or between else "compel"
        game.log_event(kind, me, target, 0, aspect.describe())
        gm_answers = between and me.side == PARTY and aspect.holder.bearer is None
        accepted = accepts(target, me, Compel(self.stalls, gm_answers))
        if accepted:
            _suffer_compel(target, self.stalls)
        if between and accepted:
            spend_point(me)
        elif between:
            gain_point(me)


class Stall(Hinder):
    name = "stall"
    about = "Compel an enemy's aspect, so that it loses its next turn."
    stalls = True


class CompelScene(Hinder):
    name = "compel scene"
    about = "As `hinder`, with an aspect of the enemy's zone or of the scene."

    def holders(self, target: Character) -> list[Aspects]:
        return [target.here.aspects, target.game.scene_aspects]


class SelfCompel(OnSelf):
    """Fate Core, "Compelling Aspects"."""

    name = "self compel"
    about = "Compel your own aspect: a penalty on your next roll, for a fate point."

    def allows(self, me: Character, target: Character) -> bool:
        return not me.rules.compels_between and _compellable([me.aspects], me) is not None

    def perform(self, me: Character, target: Character) -> None:
        aspect = _compellable([me.aspects], me)
        assert aspect is not None
        aspect.compelled = True
        me.game.log_event("compel", me, me, 0, aspect.describe())
        gain_point(me)
        me.compels += 1
        me.game.log_event("accept compel", me, None, 1)
        _suffer_compel(me, False)


class NoCompel(LetBe):
    name = "pass"
    about = "Propose nothing."


class Refuse(OnSelf):
    name = "refuse"
    about = "Pay a fate point to avoid the complication."

    def allows(self, me: Character, target: Character) -> bool:
        return spare_points(me) > 0 or cast(Compel, me.game.question).gm_answers


class Accept(LetBe):
    name = "accept"
    about = "Take the complication and a fate point."


REFUSE: Final = Refuse()
COMPEL: Final = Decision(
    "compel",
    "As your turn starts, the fiction offers a compel.",
    [Hinder(), Stall(), CompelScene(), SelfCompel()],
    [NoCompel()],
)
COMPELLED: Final = Decision(
    "compelled", "You are compelled.", [REFUSE], [Accept()], (OPPONENT, "compel")
)
