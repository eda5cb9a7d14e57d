"""House rules in play: a rules file's modifiers, and the calls to a user's Python hooks."""

# Compiled by mypyc.

from __future__ import annotations

from collections.abc import Callable
from typing import Any, Final, final

from mypy_extensions import i64

from autoplay.engine.actors import Actor
from autoplay.engine.expressions import Expression
from autoplay.engine.game import Game
from autoplay.engine.state_codec import StateCodec
from autoplay.engine.vocabulary import Fact

# The numbers that a modifier can change, a bit for each, in the order of NUMBERS.
ROLL: Final = 1
HIT_DEALT: Final = 2
HIT_TAKEN: Final = 4
FREE_INVOKE: Final = 8
PAID_INVOKE: Final = 16
NUMBERS: Final = ("roll", "hit dealt", "hit taken", "free invoke", "paid invoke")

ATTACKING: Final = "attack"
DEFENDING: Final = "defend"
EVENT: Final = "house rule"
EITHER_SIDE: Final = -1
LARGEST_BONUS: Final = 1_000_000
_SLACK: Final = 1e-9  # so that 49 * (1 / 49) counts as 1


@final
class Modifier:
    """Empty `actions` or `skills` rule nothing out."""

    def __init__(
        self,
        name: str,
        numbers: i64,
        side: i64,
        actions: list[str],
        skills: list[str],
        when: Expression,
        bonus: Expression,
        needs_opponent: bool,
    ) -> None:
        self.name: Final = name
        self.numbers: Final = numbers
        self._side: Final = side
        self._actions: Final = actions
        self._skills: Final = skills
        self._when: Final = when
        self._bonus: Final = bonus
        self._needs_opponent: Final = needs_opponent

    def bonus_for(self, me: Actor, action: str, skill: str) -> i64:
        """Rounded toward zero, and 0 where it does not apply."""
        if self._side != EITHER_SIDE and self._side != me.side:
            return 0
        if self._actions and action not in self._actions:
            return 0
        if self._skills and skill not in self._skills:
            return 0
        if (self._needs_opponent and me.opponent is None) or not self._when.holds(me, me.opponent):
            return 0
        value = self._bonus.value(me, me.opponent)
        size = i64(min(float(LARGEST_BONUS), abs(value)) + _SLACK)
        # A sum that overflowed both ways is neither above 0 nor below it.
        return size if value > 0.0 else -size if value < 0.0 else i64(0)


class Base(Fact[Actor, object]):
    about = "The number before any modifier: the roll's rank, the hit's size or the invoke's bonus."

    def read(self, me: Actor, it: object) -> i64:
        house = me.scene().house_rules
        assert house is not None
        return house.base


@final
class HouseRules:
    """Those of one game. The rules tell it of each roll, hit, invoke, turn and round."""

    def __init__(
        self, game: Game, modifiers: list[Modifier], start_hooks: Callable[[Game], Any] | None
    ) -> None:
        self.base: i64 = 0
        self._game: Final = game
        self._modifiers: Final = modifiers
        self._numbers: i64 = 0
        for modifier in modifiers:
            self._numbers |= modifier.numbers
        self._start_hooks: Final = start_hooks
        self._hooks: Final[Any] = None if start_hooks is None else start_hooks(game)
        self.sees_dice: Final[bool] = self._hooks is not None and self._hooks.has("after_roll")
        self._adding = False

    def fresh_for(self, game: Game) -> HouseRules:
        return HouseRules(game, self._modifiers, self._start_hooks)

    def likely_extra_harm(self, by: Actor, victim: Actor, size: i64) -> i64:
        """For forecasts, which must change nothing and so cannot ask hooks."""
        dealt = self.total(HIT_DEALT, by, victim, "", "", size)
        return dealt + self.total(HIT_TAKEN, victim, by, "", "", size)

    def before_roll(
        self, me: Actor, opponent: Actor | None, action: str, skill: str, rank: i64
    ) -> i64:
        """What is added to the roll."""
        bonus = self.total(ROLL, me, opponent, action, skill, rank, True)
        if self._hooks is not None:
            bonus += i64(self._hooks.before_roll(me, opponent, action, skill))
        return bonus

    def after_roll(
        self, me: Actor, opponent: Actor | None, action: str, skill: str, dice: i64
    ) -> i64:
        """What is added once the dice are seen."""
        if not self.sees_dice:
            return 0
        return i64(self._hooks.after_roll(me, opponent, action, skill, dice))

    def hit(self, by: Actor | None, victim: Actor, size: i64) -> i64:
        """The hit's size under these rules."""
        if size <= 0:
            return size
        if by is victim:
            by = None
        extra = self.total(HIT_TAKEN, victim, by, "", "", size, True)
        if by is not None:
            extra += self.total(HIT_DEALT, by, victim, "", "", size, True)
        size += extra
        if self._hooks is not None and size > 0:
            size += i64(self._hooks.on_hit(by, victim, size))
        return max(size, 0)

    def begin_turn(self, me: Actor) -> i64:
        """The harm that `me` takes as its turn begins."""
        return i64(0) if self._hooks is None else i64(self._hooks.begin_turn(me))

    def begin_round(self) -> None:
        if self._hooks is not None:
            self._hooks.call("begin_round")

    def end_round(self) -> None:
        if self._hooks is not None:
            self._hooks.call("end_round")

    def serialize(self, codec: StateCodec) -> None:
        if self._hooks is not None:
            self._hooks.serialize(codec)

    def total(
        self,
        number: i64,
        me: Actor,
        opponent: Actor | None,
        action: str,
        skill: str,
        base: i64,
        told: bool = False,
    ) -> i64:
        """What the modifiers add to one number. Forecasts may ask, as it changes nothing."""
        # A modifier may read a forecast, which then leaves modifiers out and is not cached.
        if self._numbers & number == 0 or self._adding:
            return 0
        game, earlier, choice = self._game, me.opponent, self._game.choice_number
        me.opponent, game.choice_number, self.base, self._adding = opponent, 0, base, True
        total: i64 = 0
        for modifier in self._modifiers:
            if modifier.numbers & number != 0:
                bonus = modifier.bonus_for(me, action, skill)
                total += bonus
                if told and bonus != 0 and game.log is not None:
                    tell_bonus(modifier.name, me, opponent, number, bonus)
        me.opponent, game.choice_number, self._adding = earlier, choice, False
        return total


def tell_bonus(rule: str, me: Actor, opponent: Actor | None, number: int, bonus: int) -> None:
    what = f"{me.name}'s {NUMBERS[number.bit_length() - 1]}"
    if number in (HIT_DEALT, HIT_TAKEN):
        what = f"{me.name}'s hit" if number == HIT_DEALT else f"the hit on {me.name}"
    me.scene().log_event(EVENT, me, opponent, bonus, f"{rule}: {bonus:+d} to {what}.")
