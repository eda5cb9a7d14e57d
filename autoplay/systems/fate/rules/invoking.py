"""Invoking aspects: both sides bid, once the dice are seen."""

from typing import Final

from mypy_extensions import i64

from autoplay.engine.decisions import Action, Decision
from autoplay.engine.game import PARTY
from autoplay.engine.vocabulary import OPPONENT
from autoplay.systems.fate.rules.actions import OnSelf
from autoplay.systems.fate.state.aspects import WRITTEN, Aspect, Aspects
from autoplay.systems.fate.state.character import Character
from autoplay.systems.fate.state.roll import Effort, Roll

ASPECT: Final = "aspect"


def bid(roll: Roll) -> None:
    """Whoever is behind goes first, the actor on a tie. Two passes in a row end it."""
    effort = roll.actor if roll.shifts() <= 0 else roll.opposition
    passes: i64 = 0
    while passes < 2:
        passes = 0 if effort.bids and _raises(roll, effort) else passes + 1
        effort = roll.against(effort)


def may_bid(effort: Effort) -> bool:
    return effort.who.heeds(INVOKE) or effort.who.game.heeded & ASSIST.bit != 0


def _raises(roll: Roll, effort: Effort) -> bool:
    """The roller may invoke once. Failing that, an ally in the same zone may."""
    roller, rival = effort.who, roll.against(effort).who
    if effort.invokes >= roller.rules.invoke_cap:
        return False
    if _offers(INVOKE, roller, effort, rival):
        return True
    if roller.game.heeded & ASSIST.bit != 0:
        for ally in roller.team.members:
            if roller.beside(ally) and ally is not rival and _offers(ASSIST, ally, effort, rival):
                return True
    return False


def _offers(decision: Decision, me: Character, effort: Effort, rival: Character) -> bool:
    """An aspect that turns out not to fit costs nothing, so the bidder may name another."""
    before = effort.invokes
    me.opponent = rival
    while me.heeds(decision) and me.game.decide(decision, me) is not PASS:
        if effort.invokes > before:
            return True
    return False


def holders_in_reach(me: Character) -> list[Aspects]:
    """Whose aspects bear on the roll: the roller's, the other side's, their zones', the scene's."""
    game, roll = me.game, me.game.roll
    holders = [me.aspects, game.zones[me.zone].aspects, game.scene_aspects]
    if roll.personal:
        rival = roll.against(roll.effort_of(me)).who
        if rival.zone != me.zone:
            holders.append(game.zones[rival.zone].aspects)
        holders.append(rival.aspects)
    return holders


def free_aspects(me: Character) -> list[Aspect]:
    """Boosts come first, because they lapse."""
    found = [me.boost] if me.boosts() else []
    if me.rules.share_boosts:
        for ally in me.team.members:
            if me.beside(ally) and ally.boosts():
                found.append(ally.boost)
    for holder in holders_in_reach(me):
        for aspect in holder.all:
            if aspect.free_invokes(me.side):
                found.append(aspect)
    return found


def serves(aspect: Aspect, me: Character) -> bool:
    """Whether the aspect could work in my favour, as far as I know."""
    bearer = aspect.holder.bearer
    if aspect.origin == WRITTEN:
        return bearer is me or not aspect.hidden
    if aspect.is_consequence:
        return bearer is not None and bearer.side != me.side
    return aspect.is_advantage_for(me.side)


def _apply(me: Character, aspect: Aspect, reroll: bool, price: str) -> None:
    game = me.game
    effort = game.roll.effort_of(me)
    effort.invokes += 1
    aspect.hidden = False
    if reroll:
        face = game.dice.face(me.rules.die, effort.who.luck)
        effort.dice = me.rules.die.values[face]
    else:
        effort.bonus += aspect.bonus
    if game.log is not None:
        gain = f"a reroll, [{me.rules.die.looks[face]}]" if reroll else f"{aspect.bonus:+d}"
        detail = f"{aspect.describe()} ({price}) for {gain}"
        game.tell("invoke", me, effort.who, effort.total(), detail)


def _pay_bearer(me: Character, aspect: Aspect) -> None:
    """A paid invoke on somebody else's aspect earns them the point."""
    bearer, rules = aspect.holder.bearer, me.rules
    if bearer is None or bearer is me:
        return
    if rules.hostile_paid_at_once:
        bearer.gain_point()
        me.game.tell("gains point", bearer, None, 1)
    elif rules.hostile_paid_later and (bearer.side == PARTY or rules.npcs_keep_hostile_payouts):
        bearer.payout += 1
        me.game.tell("owed point", bearer, None, 1)


class Invocation(Action[Character, Aspect]):
    aims_at = ASPECT
    reroll: bool = False

    def allows(self, me: Character, target: Aspect) -> bool:
        return not self.reroll or (me.rules.rerolls and me.game.roll.effort_of(me).rolls)


class FreeInvoke(Invocation):
    name = "free invoke"
    about = "Use a boost or a free invoke for its bonus."

    def targets(self, me: Character) -> list[Aspect]:
        return free_aspects(me)

    def perform(self, me: Character, target: Aspect) -> None:
        target.grant(me.side, -1)
        _apply(me, target, self.reroll, "free")


class FreeReroll(FreeInvoke):
    name = "free reroll"
    about = "Use a boost or a free invoke to roll again."
    reroll = True


class PaidInvoke(Invocation):
    name = "invoke"
    about = "Pay a fate point for an aspect's bonus. If it does not fit, nothing is paid."

    def targets(self, me: Character) -> list[Aspect]:
        found: list[Aspect] = []
        if me.spare_points() > 0:
            tried = me.game.roll.effort_of(me).paid_or_unfit
            for holder in holders_in_reach(me):
                for aspect in holder.all:
                    if serves(aspect, me) and aspect not in tried:
                        found.append(aspect)
        return found

    def perform(self, me: Character, target: Aspect) -> None:
        game = me.game
        game.roll.effort_of(me).paid_or_unfit.append(target)
        if game.dice.happens(target.fit, me.fiction):
            me.spend_point()
            _apply(me, target, self.reroll, "1 fate point")
            _pay_bearer(me, target)
        elif game.log is not None and not self.targets(me):
            game.tell("no fit", me, None, 0)


class PaidReroll(PaidInvoke):
    name = "reroll"
    about = "Pay a fate point to roll again. If the aspect does not fit, nothing is paid."
    reroll = True


class Pass(OnSelf):
    name = "pass"
    about = "Let the roll stand."


PASS: Final = Pass()
INVOKE: Final = Decision(
    "invoke",
    "Your bid on a roll that you make or oppose. Asked until both sides pass.",
    [FreeInvoke(), FreeReroll(), PaidInvoke(), PaidReroll()],
    [PASS],
    (OPPONENT, "roll"),
)
ASSIST: Final = Decision(
    "assist",
    "Your bid on the roll of an ally in your zone who has passed.",
    [PaidInvoke()],
    [PASS],
    (OPPONENT, "roll"),
)
