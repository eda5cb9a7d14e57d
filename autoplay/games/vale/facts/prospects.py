"""What an enemy will do this round, and what will be done to it, as far as one can know."""

# Compiled by mypyc.

from typing import Final, final

from mypy_extensions import i64

from autoplay.engine.actors import FOES, PARTY
from autoplay.engine.zones import FAR
from autoplay.games.vale.facts.appraisal import Rating
from autoplay.games.vale.facts.attacks import SHOT_PREFERENCE
from autoplay.games.vale.facts.damage import HOLD, ILLUSION
from autoplay.games.vale.facts.odds import chance_to_reach
from autoplay.games.vale.rules.numen import most_to_burn
from autoplay.games.vale.state.character import Character
from autoplay.games.vale.state.intent import CONTEST, MELEE, MOVE, SHOOT, WAIT

_UNKNOWN: Final = -1


def hears(me: Character, it: Character) -> bool:
    """Whether `me` knows the intent of `it`, once that is stated. No fact learns one otherwise."""
    return not me.rules.secret_intents and (me.side == PARTY or it.side == FOES)


@final
class Prospect:
    """How one enemy stands in the round at hand, as the one who is choosing sees it."""

    def __init__(self, rating: Rating) -> None:
        self.rating: Final = rating
        self.survives = 1.0  # the attacks that the chooser's allies have declared on it
        self.left = 0.0  # its toughness, if it does
        self.unhindered = 1.0  # the chance that none of those attacks holds or beguiles it
        self.beset: i64 = 0  # how many of them it will meet in melee
        self.kind: i64 = WAIT  # of the attack that it will make
        self.at_me = 0.0  # the chance that this reaches the chooser
        self.zone: i64 = 0  # where it is bound
        self._nearest: i64 = _UNKNOWN  # zones to its nearest enemy
        self._as_near = 0.0  # how many are that near

    def forget_places(self) -> None:
        self._nearest = _UNKNOWN

    def forget_attacks(self) -> None:
        self.survives = self.unhindered = 1.0
        self.left, self.beset = float(self.rating.toughness), 0

    def count_attack(self, attacker: Rating) -> None:
        """One that has been declared on it."""
        intent, it = attacker.character.intent, self.rating.character
        if intent.kind == MELEE:
            if attacker.character.route_to(it.zone).distance > 1:
                return
            self.beset += i64(not attacker.character.sheet.horde)
        attacks = attacker.on(self.rating)
        chance, damage = attacks.chance(intent.kind, intent.burn), attacks.damage(intent.kind)
        if damage is HOLD or damage is ILLUSION:
            self.unhindered *= 1.0 - chance
            return
        left: i64 = int(self.left + 0.5)
        fells = damage.at_least(left)
        survives = 1.0 - chance * fells
        self.survives *= survives
        if survives > 0.0:
            wounds = chance * (damage.mean_up_to(left) - fells * float(left))
            self.left = max(self.left - wounds / survives, 1.0)

    def foresee(self, chooser: Rating, allies: list[Rating]) -> None:
        me, it = chooser.character, self.rating.character
        self.kind, self.at_me, self.zone = WAIT, 0.0, it.zone
        if not (it.can_attack() and it.acts_this_round()):
            return
        if hears(me, it):
            self._hear(me)
        else:
            self._guess(chooser, allies)
        if self.kind == MELEE and self.at_me > 0.0:
            self.at_me *= chance_to_reach(it, me.zone)

    def _hear(self, me: Character) -> None:
        it = self.rating.character
        if it.intent.kind == MOVE:
            self.zone = it.intent.aim
        elif it.intent.kind in (MELEE, SHOOT, CONTEST):
            self.kind, self.at_me = it.intent.kind, float(it.intent.aim == me.index)
            if self.kind == MELEE and it.target().zone != it.zone:
                step = it.game.setup.zones[it.zone].toward[it.target().zone]
                if chance_to_reach(it, step) > 0.5:
                    self.zone = step

    def _guess(self, chooser: Rating, allies: list[Rating]) -> None:
        """An archer is taken to pick at random, and anybody else among the nearest."""
        attacks = self.rating.on(chooser)
        self.kind = attacks.usual_kind
        blows = attacks.mean_blow * float(1 + self.beset)
        if self.kind == SHOOT and blows > SHOT_PREFERENCE * attacks.mean_shot:
            self.kind = MELEE
        if self.kind == SHOOT:
            self.at_me = 1.0 / float(len(allies))
        elif self.kind == CONTEST or self._distance_to(chooser) <= 1:
            self.at_me = 1.0 / self._as_near if self.is_nearest(chooser, allies) else 0.0

    def _distance_to(self, other: Rating) -> i64:
        return self.rating.character.route_to(other.character.zone).distance

    def is_nearest(self, chooser: Rating, allies: list[Rating]) -> bool:
        """None of the chooser's allies is nearer to it."""
        if self._nearest == _UNKNOWN:
            self._nearest = FAR + 1
            for ally in allies:
                away = self._distance_to(ally)
                if away < self._nearest:
                    self._nearest, self._as_near = away, 0.0
                self._as_near += float(away == self._nearest)
        return self._distance_to(chooser) == self._nearest

    def opposes(self, kind: i64) -> float:
        """The chance that it starts an opposed check of this kind with the chooser."""
        swarms = kind == MELEE and self.rating.character.sheet.horde
        return self.at_me if self.kind == kind and kind != SHOOT and not swarms else 0.0

    def burns(self, kind: i64) -> i64:
        """Ours: in melee it adds half of what it can, and all if it meets more than one enemy."""
        if kind != MELEE or self.kind == SHOOT or self.kind == CONTEST:
            return 0
        most = most_to_burn(self.rating.character)
        return most if self.beset else most // 2
