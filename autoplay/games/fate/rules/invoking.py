"""Invoking aspects: both sides bid, once the dice are seen."""

# Compiled by mypyc.

from typing import Final

from mypy_extensions import i64

from autoplay.engine.actors import PARTY
from autoplay.engine.decisions import Action, Decision
from autoplay.engine.events import annotate
from autoplay.engine.vocabulary import OPPONENT
from autoplay.games.fate.rules.actions import LetBe
from autoplay.games.fate.rules.coloured_dice import count_pluses
from autoplay.games.fate.state.aspects import BOOST, WRITTEN, Aspect
from autoplay.games.fate.state.character import Character
from autoplay.games.fate.state.credit import back, maker_of_free_invoke
from autoplay.games.fate.state.fate_points import gain_point, spare_points, spend_point
from autoplay.games.fate.state.invokable import MOST_PAID, payable_aspects
from autoplay.games.fate.state.roll import Effort, Roll

ASPECT: Final = "aspect"


def bid(roll: Roll) -> None:
    """Fate Core, "Invoking Aspects".

    Ours: whoever is behind goes first, the actor on a tie, and two passes in a row end it.
    """
    effort = roll.actor if roll.shifts() <= 0 else roll.opposition
    passes: i64 = 0
    effort.who.game.bidding = True
    while passes < 2:
        passes += 1
        if may_invoke_on(effort) and _side_invokes(effort):
            passes = 0
        effort = effort.rival
    effort.who.game.bidding = False


def may_bid(effort: Effort) -> bool:
    """Whether anybody could be asked to invoke for this side of the roll."""
    return _can_invoke(effort) or effort.who.game.answered & ASSIST.bit != 0


def _can_invoke(effort: Effort) -> bool:
    roller = effort.who
    if not (effort.bids and roller.answers(INVOKE)):
        return False
    # Before the dice, nobody knows whether the reserve will be called on.
    may_need_reserve = roller.fate_points > 0 and not roller.game.bidding
    return may_need_reserve or spare_points(roller) > 0 or len(roller.free_aspects()) > 0


def may_invoke_on(effort: Effort) -> bool:
    """Whether the rules leave room for another invoke on this side of the roll."""
    rules = effort.who.rules
    is_open = effort.acting or effort.who.game.roll.personal or rules.invokes_raise_difficulty
    return effort.bids and is_open and effort.invokes < rules.invoke_cap


def _side_invokes(effort: Effort) -> bool:
    """The roller may invoke once. Failing that, and without scopes, an ally in its zone may."""
    roller, rival, rules = effort.who, effort.rival.who, effort.who.rules
    if _can_invoke(effort) and _invokes(INVOKE, roller, effort, rival):
        return True
    if roller.game.answered & ASSIST.bit != 0 and not rules.scopes:
        for ally in roller.team.by_name():
            willing = ally.answers(ASSIST) and spare_points(ally) > 0 and ally is not rival
            if willing and roller.beside(ally) and _invokes(ASSIST, ally, effort, rival):
                return True
    return False


def _invokes(decision: Decision, me: Character, effort: Effort, rival: Character) -> bool:
    """Asks `me` until it invokes or passes, and says whether it invoked.

    An aspect that turns out not to fit costs nothing, so the bidder may name another.
    """
    before, unfit = effort.invokes, len(effort.unfit)
    me.opponent = rival
    me.effort = effort
    while me.game.decide(decision, me).action is not PASS:
        if effort.invokes > before:
            return True
    if len(effort.unfit) > unfit:
        me.game.log_event("no fit", me, None, 0)
    return False


def _apply(me: Character, aspect: Aspect, reroll: bool, cost: i64) -> None:
    """Fate Core, "Invoking Aspects": a bonus or a reroll.

    Ours: a reroll keeps the bonuses already bought.
    """
    game = me.game
    effort = me.effort
    effort.invokes += 1
    aspect.hidden = False
    if aspect.origin == BOOST:
        effort.used_spin = me.rules.spin > 0
    else:
        effort.scopes |= aspect.holder.scope_for(me)
    bonus = aspect.bonus
    if reroll:
        face = game.throw(effort.who)
        effort.dice = me.rules.die.values[face]
    else:
        bonus = effort.invoke_worth(me, bonus, cost > 0, True)
        effort.bonus += bonus
    if game.log is not None:
        gain = f"a reroll, {game.look_of(face)}" if reroll else f"{bonus:+d}"
        price = "1 fate point" if cost else "free"
        bearer = aspect.holder.bearer if aspect.origin == WRITTEN else None
        whose = "" if bearer is None or bearer is me else f", on {bearer.name}"
        own_token = "spin" if me.rules.spin else "a boost"
        name = own_token if aspect is me.boost else aspect.describe()
        detail = f"{name}{whose} ({price}) for {gain}"
        game.log_event("invoke", me, effort.who, effort.total(), detail)
        annotate(game.log, cost=cost, aspect=aspect.describe())
        annotate(game.log, **({"dice": effort.dice} if reroll else {"bonus": bonus}))
    if reroll:
        count_pluses(effort)


def _pay_bearer(me: Character, aspect: Aspect) -> None:
    """Fate Core, "The Fate Point Economy".

    A paid invoke on somebody else's aspect earns them the point.
    """
    bearer, rules = aspect.holder.bearer, me.rules
    if bearer is None or bearer is me:
        return
    keeps = not bearer.nameless and (bearer.side == PARTY or rules.npcs_keep_hostile_payouts)
    if rules.hostile_paid_at_once:
        gain_point(bearer)
        me.game.log_event("gains point", bearer, None, 1)
    elif rules.hostile_paid_later and keeps:
        bearer.payout += 1
        me.game.log_event("owed point", bearer, None, 1)


def _fits(aspect: Aspect, me: Character) -> bool:
    """Rolled the first time that somebody asks on this roll. That it goes by chance is ours."""
    effort = me.effort
    if aspect is me.channel or aspect in effort.fitting or aspect in effort.apt:
        return True
    if aspect in effort.unfit:
        return False
    chance = me.rules.hostile_fit if aspect.rarely_helps(me) else aspect.fit
    if me.game.dice.happens(chance, me.fiction_rng):
        effort.apt.append(aspect)
        return True
    aspect.note_tried(me.side, effort.roll_id)
    effort.unfit.append(aspect)
    return False


def _runs_short(me: Character, first: Aspect) -> bool:
    """Whether the roller, about to pay its first point, learns that too few aspects fit.

    A player would see that beforehand, and not pay half of a price that cannot be met.
    """
    effort, wanted = me.effort, min(spare_points(me), MOST_PAID)
    if wanted < 2 or effort.who is not me or len(effort.apt) + len(effort.unfit) > 0:
        return False
    found: i64 = 1 if _fits(first, me) else 0
    for aspect in payable_aspects(me):
        if found < wanted and aspect is not first and _fits(aspect, me):
            found += 1
    return 0 < found < wanted and len(effort.unfit) > 0


class Invocation(Action[Character, Aspect]):
    aims_at = ASPECT
    reroll: bool = False

    def allows(self, me: Character, target: Aspect) -> bool:
        is_spin = target.origin == BOOST and me.rules.spin > 0
        return not self.reroll or (me.rules.rerolls and me.effort.rolls and not is_spin)


class FreeInvoke(Invocation):
    """Fate Core, "Free Invocations" and "Boosts"."""

    name = "free invoke"
    about = "Use a boost or a free invoke for its bonus."

    def targets(self, me: Character) -> list[Aspect]:
        return me.free_aspects()

    def perform(self, me: Character, target: Aspect) -> None:
        effort = me.effort
        target.grant(me.side, -1)
        back(effort, maker_of_free_invoke(target, me), target.bonus)
        effort.fitting.append(target)
        if target in effort.unfit:
            effort.unfit.remove(target)
            target.forget_tried(me.side)
        if me.rules.scopes or not me.rules.paid_with_free:
            target.note_tried(me.side, effort.roll_id)
        _apply(me, target, self.reroll, 0)


class FreeReroll(FreeInvoke):
    name = "free reroll"
    about = "Use a boost or a free invoke to roll again."
    reroll = True


class PaidInvoke(Invocation):
    """Fate Core, "Invoking Aspects": once for each aspect on a roll."""

    name = "invoke"
    about = (
        "Pay a fate point for an aspect's bonus. If it does not fit, the other hostile, or other "
        "friendly, ones are tried. If none does, nothing is paid. If fewer fit than you could pay "
        "for, you are first asked again."
    )

    def targets(self, me: Character) -> list[Aspect]:
        return payable_aspects(me)

    def perform(self, me: Character, target: Aspect) -> None:
        if (not self.reroll and _runs_short(me, target)) or self._attempt(me, target):
            return
        for other in self.targets(me):
            if other.is_on_enemy_of(me) == target.is_on_enemy_of(me) and self._attempt(me, other):
                return

    def _attempt(self, me: Character, aspect: Aspect) -> bool:
        if not _fits(aspect, me):
            return False
        aspect.note_tried(me.side, me.effort.roll_id)
        spend_point(me)
        me.effort.paid += 1
        back(me.effort, me, aspect.bonus)
        _apply(me, aspect, self.reroll, 1)
        _pay_bearer(me, aspect)
        return True


class PaidReroll(PaidInvoke):
    name = "reroll"
    about = "As `invoke`, but to roll again."
    reroll = True


class Pass(LetBe):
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
    "Your bid on the roll of an ally in your zone who has passed. Never asked with `scopes`.",
    [PaidInvoke()],
    [PASS],
    (OPPONENT, "roll"),
)
