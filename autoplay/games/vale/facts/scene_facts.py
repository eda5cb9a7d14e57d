"""What a strategy may know about the scene, its zones, and the check or hazard at hand."""

# Compiled by mypyc.

from typing import Final

from mypy_extensions import i64

from autoplay.engine.actors import STANDING, Side
from autoplay.engine.vocabulary import Fact, Subject, facts_of
from autoplay.engine.zones import FAR
from autoplay.games.vale.facts.character_facts import count_in
from autoplay.games.vale.facts.combat_facts import expected_damage
from autoplay.games.vale.facts.forecasts import forecast_for
from autoplay.games.vale.facts.odds import chance_to_pass, percent
from autoplay.games.vale.facts.odds_facts import hundredths
from autoplay.games.vale.rules.checks import modifier_for
from autoplay.games.vale.rules.hazards import HAZARD, is_set_for
from autoplay.games.vale.rules.intents import needs_no_move, useful_attack
from autoplay.games.vale.rules.numen import CHECK, most_to_burn, promised_bonus, talisman_power
from autoplay.games.vale.rules.shooting import is_marksman
from autoplay.games.vale.state.character import Character
from autoplay.games.vale.state.intent import CONTEST, SHOOT
from autoplay.games.vale.state.setup import Zone
from autoplay.games.vale.state.sheet import PARAGON

LOST_ROUND: Final = 3.0  # ours: the HEALTH that it costs, besides the damage that goes undealt


def _total_toughness(side: Side[Character]) -> i64:
    total: i64 = 0
    for member in side.members:
        if member.status == STANDING:
            total += member.toughness()
    return total


def _nearest_enemy(me: Character, zone: i64) -> i64:
    nearest: i64 = FAR
    for enemy in me.enemy.members:
        if enemy.status == STANDING:
            nearest = min(nearest, me.game.routes.between(zone, enemy.zone).distance)
    return nearest


class AlliesFact(Fact[Character, Character]):
    pass


class AlliesToughness(AlliesFact):
    about = "The `toughness` of your whole side, you included."

    def read(self, me: Character, it: Character) -> i64:
        return _total_toughness(me.team)


class AlliesMarksmen(AlliesFact):
    about = "How many of the others would sooner shoot than fight."

    def read(self, me: Character, it: Character) -> i64:
        count: i64 = 0
        for ally in me.team.members:
            if ally.status == STANDING and ally is not me and is_marksman(ally):
                count += 1
        return count


class AlliesDeadlier(AlliesFact):
    about = "How many of the others have a higher `danger` than you."

    def read(self, me: Character, it: Character) -> i64:
        forecast = forecast_for(me)
        count: i64 = 0
        for ally in forecast.appraisal.standing[me.side]:
            count += i64(ally.danger > forecast.mine.danger)
        return count


class AlliesStrength(AlliesFact):
    about = "Your side's percent share of the rounds that both sides could last: 50 if even."

    def read(self, me: Character, it: Character) -> i64:
        return percent(forecast_for(me).appraisal.strength(me.side))


class AlliesWaitingGain(AlliesFact):
    about = (
        "While no two enemies are within a zone: the damage that your side's shots deal in a round "
        "less theirs, in hundredths. It is more if the objective favours waiting, and less if not."
    )

    def read(self, me: Character, it: Character) -> i64:
        return round(100.0 * forecast_for(me).waiting_gain())


class EnemiesFact(Fact[Character, Character]):
    pass


class EnemiesToughness(EnemiesFact):
    about = "The `toughness` of them all."

    def read(self, me: Character, it: Character) -> i64:
        return _total_toughness(me.enemy)


class EnemiesNearest(EnemiesFact):
    about = "Zones to the nearest."

    def read(self, me: Character, it: Character) -> i64:
        return _nearest_enemy(me, me.zone)


class EnemiesInReach(EnemiesFact):
    about = "How many of them you could harm from where you stand, `idle` or not."

    def read(self, me: Character, it: Character) -> i64:
        count: i64 = 0
        for enemy in me.enemy.members:
            if enemy.status == STANDING and needs_no_move(me, useful_attack(me, enemy), enemy):
                count += i64(expected_damage(me, enemy) > 0)
        return count


class EnemiesParagons(EnemiesFact):
    about = "How many of them are Paragons."

    def read(self, me: Character, it: Character) -> i64:
        count: i64 = 0
        for enemy in me.enemy.members:
            if enemy.status == STANDING and enemy.sheet.kind == PARAGON:
                count += 1
        return count


class EnemiesHarmable(EnemiesFact):
    about = "How many of them anybody on your side has a way to harm."

    def read(self, me: Character, it: Character) -> i64:
        count: i64 = 0
        for enemy in me.enemy.members:
            if enemy.status == STANDING and _anyone_harms(me.team, enemy):
                count += 1
        return count


def _anyone_harms(side: Side[Character], enemy: Character) -> bool:
    for member in side.members:
        if member.status == STANDING and expected_damage(member, enemy):
            return True
    return False


def _bonus_gain(me: Character, more: i64) -> float:
    """The damage that `more` on the check at hand would deal or save."""
    check, promised = me.game.check, promised_bonus(me)
    if check is None:
        return forecast_for(me).bonus_gain(promised, more)
    needed = check.difficulty - modifier_for(me, check) - promised
    rise = chance_to_pass(me, needed - more) - chance_to_pass(me, needed)
    if me.game.damage_at_stake == 0:  # surprise and obstacles cost a round
        return rise * (forecast_for(me).mine.danger + LOST_ROUND)
    return rise * float(me.game.damage_at_stake) / 10.0


class CheckFact(Fact[Character, Character]):
    pass


class CheckWorth(CheckFact):
    about = "What burning more HEALTH would deal or save, at best, as a percentage of its price."

    def read(self, me: Character, it: Character) -> i64:
        # Against long odds, the first +1 may pay only together with the next.
        best = _bonus_gain(me, 1)
        for more in range(i64(2), most_to_burn(me) - me.intent.burn + 1):
            best = max(best, _bonus_gain(me, more) / float(more))
        price = float(me.rules.burn_cost)
        if me.game.check is None:
            forecast = forecast_for(me)  # HEALTH is no loss to one who falls anyway
            price *= forecast.mine.price * (1.0 - forecast.fall_chance())
        return percent(best / max(price, 0.01))


class CheckTalismanGain(CheckFact):
    about = "What your next talisman would deal or save, in hundredths of a point of HEALTH."

    def read(self, me: Character, it: Character) -> i64:
        return hundredths(_bonus_gain(me, talisman_power(me)))


class CheckBonus(CheckFact):
    about = "What you have promised it so far."

    def read(self, me: Character, it: Character) -> i64:
        return promised_bonus(me)


class CheckMelee(CheckFact):
    about = "It is this round's Fighting check."

    def read(self, me: Character, it: Character) -> i64:
        return me.game.check is None and me.intent.kind not in (SHOOT, CONTEST)


class CheckShot(CheckFact):
    about = "It is a ranged attack."

    def read(self, me: Character, it: Character) -> i64:
        return me.game.check is None and me.intent.kind == SHOOT


class CheckWill(CheckFact):
    about = "It is a contest of wills."

    def read(self, me: Character, it: Character) -> i64:
        return me.game.check is None and me.intent.kind == CONTEST


class CheckSudden(CheckFact):
    about = "It is against surprise, an obstacle or a hazard."

    def read(self, me: Character, it: Character) -> i64:
        return me.game.check is not None


class HazardFact(Fact[Character, Character]):
    pass


class HazardDamage(HazardFact):
    about = "Its mean damage to you, in whole points."

    def read(self, me: Character, it: Character) -> i64:
        return (me.game.damage_at_stake + 5) // 10


class ZoneFact(Fact[Character, Zone]):
    pass


class ZoneEnemies(ZoneFact):
    about = "Enemies in it."

    def read(self, me: Character, it: Zone) -> i64:
        return count_in(it.index, me.enemy.members)


class ZoneAllies(ZoneFact):
    about = "Allies in it."

    def read(self, me: Character, it: Zone) -> i64:
        return count_in(it.index, me.team.members)


class ZoneNearestEnemy(ZoneFact):
    about = "Zones from it to the nearest enemy."

    def read(self, me: Character, it: Zone) -> i64:
        return _nearest_enemy(me, it.index)


class ZoneEvasionGain(ZoneFact):
    about = "What going there would spare you, by outrunning melee attacks, as `melee_gain` counts."

    def read(self, me: Character, it: Zone) -> i64:
        return hundredths(forecast_for(me).evasion_gain(it.index))


class ZoneCover(ZoneFact):
    about = "What it adds to the difficulty of shots into it."

    def read(self, me: Character, it: Zone) -> i64:
        return it.cover


class ZoneHazards(ZoneFact):
    about = "Hazards in it that are not hidden, and that would strike you."

    def read(self, me: Character, it: Zone) -> i64:
        count: i64 = 0
        for hazard in it.hazards:
            if not hazard.hidden and is_set_for(hazard, me):
                count += 1
        return count


ZONES: Final = Subject(facts_of(ZoneFact), {"safest": "highest nearest_enemy - hazards"})
GROUPS: Final = {
    "allies": facts_of(AlliesFact),
    "enemies": facts_of(EnemiesFact),
    CHECK: facts_of(CheckFact),
    HAZARD: facts_of(HazardFact),
}
