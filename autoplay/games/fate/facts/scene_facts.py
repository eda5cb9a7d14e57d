"""What a strategy may know about the scene, and about the roll, hit or compel at hand."""

# Compiled by mypyc.

from typing import cast

from mypy_extensions import i64

from autoplay.engine.actors import PARTY
from autoplay.engine.objective import NO_LIMIT
from autoplay.engine.vocabulary import Fact
from autoplay.games.fate.rules.invoking import INVOKE, may_invoke_on
from autoplay.games.fate.state.character import Character
from autoplay.games.fate.state.durability import durability_against
from autoplay.games.fate.state.invokable import free_bonus, payable_invokes
from autoplay.games.fate.state.questions import Compel, Hit
from autoplay.games.fate.state.roll import ATTACK, CREATE_ADVANTAGE, OVERCOME, Roll
from autoplay.games.fate.state.sheet import EXTREME


class SceneFact(Fact[Character, Character]):
    pass


def _lasting_wins(me: Character) -> bool:
    objective = me.game.setup.objective
    holds_out = objective.hold_out > 0 and not objective.take_out
    return holds_out or objective.rounds_to_last(me.game) < NO_LIMIT


class HoldingOut(SceneFact):
    about = "Your side wins by lasting, and needs nothing else."
    fixed = True

    def read(self, me: Character, it: Character) -> i64:
        return me.side == PARTY and _lasting_wins(me)


class Hunting(SceneFact):
    about = "Your side's objective is to take somebody out."
    fixed = True

    def read(self, me: Character, it: Character) -> i64:
        return me.side == PARTY and len(me.game.setup.objective.take_out) > 0


class Hazards(SceneFact):
    about = "Hazards that the scene started with."
    fixed = True

    def read(self, me: Character, it: Character) -> i64:
        return len(me.game.hazards)


class Time(SceneFact):
    about = "1 if your side wins by waiting, -1 if the other side does, and otherwise 0."
    fixed = True

    def read(self, me: Character, it: Character) -> i64:
        for_party: i64 = 0
        if _lasting_wins(me):
            for_party = 1
        elif me.game.setup.objective.rounds_to_deadline(me.game) < NO_LIMIT:
            for_party = -1
        return for_party if me.side == PARTY else -for_party


class Scopes(SceneFact):
    about = "The rules allow one tag from each scope on a roll, but all of one's own aspects."
    fixed = True

    def read(self, me: Character, it: Character) -> i64:
        return me.rules.scopes


class Secrets(SceneFact):
    about = "The scene started with a hidden aspect."
    fixed = True

    def read(self, me: Character, it: Character) -> i64:
        setup = me.game.setup
        lists = [setup.scene_aspects, *setup.zone_aspects, *[each.aspects for each in setup.sheets]]
        return any(aspect.hidden for aspects in lists for aspect in aspects)


class RollFact(Fact[Character, Character]):
    pass


def _to_take_out(roll: Roll) -> i64:
    needed = durability_against(roll.opposition.who, roll.harm).lethal
    return max(needed - roll.extra_harm(needed) - roll.rating(), 0) - roll.shifts()


class RollMargin(RollFact):
    about = "Your side's total less the other's."

    def read(self, me: Character, it: Character) -> i64:
        return me.effort.margin()


class RollDice(RollFact):
    about = "What your side's dice show."

    def read(self, me: Character, it: Character) -> i64:
        return me.effort.dice


class RollActing(RollFact):
    about = "It is your side's action."

    def read(self, me: Character, it: Character) -> i64:
        return me.effort.acting


class RollAttacking(RollFact):
    about = "It is your side's attack."

    def read(self, me: Character, it: Character) -> i64:
        return me.effort.acting and me.game.roll.action == ATTACK


class RollDefending(RollFact):
    about = "It is an attack on your side."

    def read(self, me: Character, it: Character) -> i64:
        return not me.effort.acting and me.game.roll.action == ATTACK


class RollAdvantage(RollFact):
    about = "The action is to create an advantage."

    def read(self, me: Character, it: Character) -> i64:
        return me.game.roll.action == CREATE_ADVANTAGE


class RollOvercome(RollFact):
    about = "The action is to overcome."

    def read(self, me: Character, it: Character) -> i64:
        return me.game.roll.action == OVERCOME


class RollTargets(RollFact):
    about = "The enemies at whom a zone or split attack is aimed; 1 for any other roll."

    def read(self, me: Character, it: Character) -> i64:
        return me.game.roll.targets


class RollHit(RollFact):
    about = "The hit as the roll stands, with Weapon and Armor; 0 if there is none."

    def read(self, me: Character, it: Character) -> i64:
        return me.game.roll.likely_hit()


class RollPastStress(RollFact):
    about = "Shifts of the hit that the defender's stress cannot take."

    def read(self, me: Character, it: Character) -> i64:
        roll = me.game.roll
        hit = roll.likely_hit()
        if hit == 0:
            return 0
        return max(hit - durability_against(roll.opposition.who, roll.harm).stress_capacity, 0)


def _severity(roll: Roll, hit: i64) -> i64:
    if hit <= 0:
        return 0
    ways = durability_against(roll.opposition.who, roll.harm).ways_to_absorb(hit)
    return ways[0].worst if ways else EXTREME + 1


class RollSeverity(RollFact):
    about = (
        "The worst consequence in the lightest way to take the hit: 0 for none, 1 for mild, and "
        "so on to 4 for extreme. 5 if there is no way."
    )

    def read(self, me: Character, it: Character) -> i64:
        roll = me.game.roll
        return _severity(roll, roll.likely_hit())


class RollToEase(RollFact):
    about = "Shifts that the defense needs to lower `roll.severity`; 0 if that is 0."

    def read(self, me: Character, it: Character) -> i64:
        roll = me.game.roll
        hit = roll.likely_hit()
        now, shifts = _severity(roll, hit), i64(0)
        while now > 0 and shifts <= roll.shifts() and _severity(roll, hit - shifts) >= now:
            shifts += 1
        return shifts


class RollToTakeOut(RollFact):
    about = "Further shifts that the attack needs to take the defender out; 0 or less if it does."

    def read(self, me: Character, it: Character) -> i64:
        return _to_take_out(me.game.roll)


class RollFree(RollFact):
    about = "You have a boost or a free invoke to use on this roll."

    def read(self, me: Character, it: Character) -> i64:
        bids = me.effort.who is me and me.effort.bids and me.answers(INVOKE)
        return bids and len(me.free_aspects()) > 0


class RollFreeBonus(RollFact):
    about = "What all the boosts and free invokes that you could use would add."

    def read(self, me: Character, it: Character) -> i64:
        return free_bonus(me)


class RollCounter(RollFact):
    about = "What the other side's boosts and free invokes could add in answer."

    def read(self, me: Character, it: Character) -> i64:
        rival = me.effort.rival
        return free_bonus(rival.who) if may_invoke_on(rival) else i64(0)


class RollInvokes(RollFact):
    about = "Invokes that your side has made on this roll."

    def read(self, me: Character, it: Character) -> i64:
        return me.effort.invokes


class RollPayable(RollFact):
    about = "The invokes that you could pay for: your spare points, unless too few aspects fit."

    def read(self, me: Character, it: Character) -> i64:
        return payable_invokes(me)


class RollPaid(RollFact):
    about = "Fate points that your side has paid for invokes on this roll."

    def read(self, me: Character, it: Character) -> i64:
        return me.effort.paid


class HitFact(Fact[Character, Character]):
    pass


class HitShifts(HitFact):
    about = "The shifts to absorb."

    def read(self, me: Character, it: Character) -> i64:
        return cast(Hit, me.game.question).shifts


class HitLethal(HitFact):
    about = "Only an extreme consequence could keep you in."

    def read(self, me: Character, it: Character) -> i64:
        hit = cast(Hit, me.game.question)
        return hit.shifts > durability_against(me, hit.harm).capacity


class CompelFact(Fact[Character, Character]):
    pass


class CompelStalls(CompelFact):
    about = "Accepting costs your next turn, not a penalty."

    def read(self, me: Character, it: Character) -> i64:
        return cast(Compel, me.game.question).stalls
