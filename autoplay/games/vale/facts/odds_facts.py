"""Facts that do the arithmetic: the odds of each way of attacking, and what each option gains."""

# Compiled by mypyc.

from math import ceil
from typing import Any, Final

from mypy_extensions import i64

from autoplay.engine.actors import STANDING
from autoplay.engine.vocabulary import Fact
from autoplay.games.vale.facts.appraisal import Rating
from autoplay.games.vale.facts.damage import HOLD, ILLUSION
from autoplay.games.vale.facts.forecasts import Forecast, forecast_for
from autoplay.games.vale.facts.odds import percent
from autoplay.games.vale.facts.prospects import hears
from autoplay.games.vale.facts.shapes import shape_gain
from autoplay.games.vale.state.character import Character
from autoplay.games.vale.state.intent import CONTEST, MELEE, SHOOT

RISK_AHEAD: Final = 0.4  # ours: the share of an enemy's blow that counts against going to meet it
_ROUNDING_ERROR: Final = 1e-6


def hundredths(points: float) -> i64:
    """Rounded up, so that 0 means none at all."""
    return ceil(100.0 * points - _ROUNDING_ERROR)


class EnemyFact(Fact[Character, Character]):
    """0 of anybody but an enemy who stands."""

    def read(self, me: Character, it: Character) -> i64:
        if it.side == me.side or it.status != STANDING or me.status != STANDING:
            return 0
        forecast = forecast_for(me)
        return self.of_enemy(forecast, forecast.rating(it))

    def of_enemy(self, forecast: Forecast, enemy: Rating) -> i64:
        raise NotImplementedError


class AttackFact(EnemyFact):
    def __init__(self, kind: i64, about: str) -> None:
        self.kind: Final = kind
        self.about = about


class Chance(AttackFact):
    def of_enemy(self, forecast: Forecast, enemy: Rating) -> i64:
        return percent(forecast.mine.on(enemy).chance(self.kind, 0))


class Harm(AttackFact):
    def of_enemy(self, forecast: Forecast, enemy: Rating) -> i64:
        return hundredths(forecast.mine.on(enemy).mean(self.kind, 0))


class Gain(AttackFact):
    def of_enemy(self, forecast: Forecast, enemy: Rating) -> i64:
        return hundredths(forecast.gain(self.kind, enemy, 0))


class Risk(AttackFact):
    def of_enemy(self, forecast: Forecast, enemy: Rating) -> i64:
        return hundredths(forecast.risk(self.kind, enemy, 0))


class Magic(AttackFact):
    def of_enemy(self, forecast: Forecast, enemy: Rating) -> i64:
        return hundredths(forecast.magic_gain(self.kind, enemy))


class HitBack(EnemyFact):
    about = "The further damage that you would take by going for it in melee, in hundredths."

    def of_enemy(self, forecast: Forecast, enemy: Rating) -> i64:
        return hundredths(forecast.exposure(MELEE, enemy) * enemy.on(forecast.mine).mean(MELEE, 0))


class CloseGain(EnemyFact):
    about = "What your best attack on it would gain once you were close, as `melee_gain` counts."

    def of_enemy(self, forecast: Forecast, enemy: Rating) -> i64:
        return hundredths(forecast.close_gain(enemy))


class ApproachGain(EnemyFact):
    about = "Its `close_gain` less the risk, spread over the rounds to get there and to fell it."

    def of_enemy(self, forecast: Forecast, enemy: Rating) -> i64:
        gain, mine = forecast.close_gain(enemy), forecast.mine
        answers = enemy.on(mine)
        if answers.usual_kind == MELEE and mine.on(enemy).usual_kind == MELEE:
            gain = max(gain - RISK_AHEAD * answers.mean_blow * mine.price, 0.1 * gain)
        travel = float(max(forecast.me.route_to(enemy.character.zone).distance - 1, 0))
        return hundredths(gain * enemy.rounds / (enemy.rounds + travel))


class Coming(EnemyFact):
    about = "It is heading your way: you have heard so, or it fights in melee and you are nearest."

    def of_enemy(self, forecast: Forecast, enemy: Rating) -> i64:
        me, it, prospect = forecast.me, enemy.character, forecast.prospect(enemy)
        if hears(me, it):
            return me.route_to(prospect.zone).distance < me.route_to(it.zone).distance
        apart = prospect.kind == MELEE and it.zone != me.zone
        return apart and prospect.is_nearest(forecast.mine, forecast.allies)


class TakeOutChance(EnemyFact):
    about = "The percent chance that your best attack, from close by, takes it out."

    def of_enemy(self, forecast: Forecast, enemy: Rating) -> i64:
        attacks = forecast.mine.on(enemy)
        damage = attacks.damage(attacks.usual_kind)
        if damage is HOLD or damage is ILLUSION:
            return 0
        fells = damage.at_least(enemy.toughness)
        return percent(attacks.close_chance(attacks.usual_kind, 0) * fells)


class Doomed(EnemyFact):
    about = "Roughly, the percent chance that it falls to the attacks your allies have declared."

    def of_enemy(self, forecast: Forecast, enemy: Rating) -> i64:
        return percent(1.0 - forecast.prospect(enemy).survives)


class Urgency(EnemyFact):
    about = "Its `danger` over the time that it takes to fell, as a percentage of the highest."

    def of_enemy(self, forecast: Forecast, enemy: Rating) -> i64:
        highest = 0.0
        for each in forecast.enemies:
            highest = max(highest, each.danger / each.rounds)
        return percent(enemy.danger / enemy.rounds / highest)


class OwnFact(Fact[Character, Character]):
    """0 of anybody but oneself."""

    def read(self, me: Character, it: Character) -> i64:
        return self.of_self(forecast_for(me)) if it is me and me.status == STANDING else 0

    def of_self(self, forecast: Forecast) -> i64:
        raise NotImplementedError


class DrinkGain(OwnFact):
    about = "Of yourself: what an Elixir would gain, as `melee_gain` counts."

    def of_self(self, forecast: Forecast) -> i64:
        return hundredths(forecast.drink_gain())


class ShapeGain(OwnFact):
    about = (
        "Of yourself: what a beast's shape would gain in the rest of the fight, net of its cost."
    )

    def of_self(self, forecast: Forecast) -> i64:
        return hundredths(shape_gain(forecast))


class FallChance(OwnFact):
    about = "Of yourself: the percent chance that one of this round's attacks takes you out."

    def of_self(self, forecast: Forecast) -> i64:
        return percent(forecast.fall_chance())


class Danger(Fact[Character, Character]):
    about = "The damage that it deals in a round, hits back included: roughly, in hundredths."

    def read(self, me: Character, it: Character) -> i64:
        return hundredths(forecast_for(me).rating(it).danger) if it.status == STANDING else 0


def odds_facts() -> dict[str, Fact[Any, Any]]:
    facts: dict[str, Fact[Any, Any]] = {
        "melee_chance": Chance(MELEE, "Your percent chance of beating it in melee."),
        "shot_chance": Chance(
            SHOOT, "Your percent chance of hitting it with a shot from here; 0 if you have none."
        ),
        "will_chance": Chance(CONTEST, "Your percent chance of beating it in a contest of wills."),
        "melee_harm": Harm(
            MELEE, "Your mean damage to it in melee, misses included, in hundredths."
        ),
        "shot_harm": Harm(SHOOT, "The same, for a shot from here."),
        "will_harm": Harm(
            CONTEST, "The same, for a contest of wills. An illusion counts as 2 points."
        ),
        "melee_gain": Gain(
            MELEE,
            "The damage that your side is later spared if you melee it, in hundredths. It counts "
            "your hits on others who attack you, and leaves out overkill.",
        ),
        "shot_gain": Gain(SHOOT, "The same, for a shot from here."),
        "will_gain": Gain(CONTEST, "The same, for a contest of wills."),
        "melee_risk": Risk(MELEE, "What its hitting back would cost, as `melee_gain` counts."),
        "will_risk": Risk(CONTEST, "The same, for a contest of wills."),
        "melee_magic": Magic(
            MELEE, "What burning HEALTH and your next talisman could add to `melee_gain`, net."
        ),
        "shot_magic": Magic(SHOOT, "The same, for `shot_gain`."),
        "will_magic": Magic(CONTEST, "The same, for `will_gain`."),
        "hit_back": HitBack(),
        "close_gain": CloseGain(),
        "approach_gain": ApproachGain(),
        "coming": Coming(),
        "take_out_chance": TakeOutChance(),
        "doomed": Doomed(),
        "urgency": Urgency(),
        "danger": Danger(),
    }
    return facts | {
        "drink_gain": DrinkGain(),
        "shape_gain": ShapeGain(),
        "fall_chance": FallChance(),
    }
