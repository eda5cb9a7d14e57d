"""The roll on the table. A conflict reuses one, which means nothing between turns."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final, final

from mypy_extensions import i64

from autoplay.systems.fate.state.aspects import Aspect
from autoplay.systems.fate.state.sheet import PHYSICAL

if TYPE_CHECKING:
    from autoplay.systems.fate.state.character import Character

ATTACK: Final = 0
CREATE_ADVANTAGE: Final = 1
OVERCOME: Final = 2
DEFEND: Final = 3


@final
class Effort:
    """One side of a roll. Passive opposition is an effort with no dice, and `who` bids for it."""

    def __init__(self, who: Character) -> None:
        self.who = who
        self.skill = ""
        self.rank: i64 = 0
        self.bonus: i64 = 0
        self.dice: i64 = 0
        self.rolls = False
        self.bids = False
        self.invokes: i64 = 0
        self.paid_or_unfit: list[Aspect] = []

    def begin(self, who: Character, skill: str, rank: i64, rolls: bool) -> None:
        self.who = who
        self.skill = skill
        self.rank = rank
        self.rolls = rolls
        self.bids = True
        self.bonus = self.dice = self.invokes = 0
        if self.paid_or_unfit:
            self.paid_or_unfit = []

    def total(self) -> i64:
        return self.rank + self.bonus + self.dice


@final
class Roll:
    def __init__(self, anyone: Character) -> None:
        self.action: i64 = ATTACK
        self.harm: i64 = PHYSICAL
        self.actor: Final = Effort(anyone)
        self.opposition: Final = Effort(anyone)
        self.personal = False  # the opposition is a character, not a difficulty
        self.rating: i64 = 0  # Weapon less Armor

    def shifts(self) -> i64:
        return self.actor.total() - self.opposition.total()

    def hit(self) -> i64:
        shifts = self.shifts()
        return max(shifts + self.rating, 0) if self.action == ATTACK and shifts >= 0 else 0

    def effort_of(self, who: Character) -> Effort:
        """The effort that `who` makes or backs."""
        if who is self.opposition.who and who is not self.actor.who:
            return self.opposition
        return self.actor if who.side == self.actor.who.side else self.opposition

    def against(self, effort: Effort) -> Effort:
        return self.opposition if effort is self.actor else self.actor
