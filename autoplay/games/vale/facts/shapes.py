"""What a beast's shape would gain over the rest of the fight. The estimate is ours."""

# Compiled by mypyc.

from typing import Final

from mypy_extensions import i64

from autoplay.engine.actors import FOES, PARTY
from autoplay.engine.zones import FAR
from autoplay.games.vale.facts.appraisal import Rating
from autoplay.games.vale.facts.damage import Damage
from autoplay.games.vale.facts.forecasts import Forecast
from autoplay.games.vale.facts.hit_values import hit_value
from autoplay.games.vale.rules.numen import most_to_burn
from autoplay.games.vale.state.character import Character
from autoplay.games.vale.state.effects import BEAST
from autoplay.games.vale.state.intent import CONTEST, MELEE, SHOOT
from autoplay.games.vale.state.sheet import FIGHTING

# Fights and fighters last this many times their ratings, as those who attack them fall.
OUTLASTS: Final = 1.7
EVEN_SHARE: Final = 0.8  # how often each enemy attacks it, times the number on its side
KEEPS_TARGET: Final = 0.2  # and how much more often, if that enemy is going for it now
RISK: Final = 0.3  # the share of a hit back that counts, as it can choose whom to attack
UNSHIELDED: Final = 2.5  # archers pick one who has lost its shield this many times as often


def shape_edge(it: Character) -> i64:
    sheet = it.sheet
    lost = sheet.shield_bonus + it.specialty(sheet.weapon) - it.specialty(sheet.hands)
    return it.numen() * it.rules.shape[FIGHTING] - lost


def shape_gain(forecast: Forecast) -> float:
    """Over the rounds that `me` should fight after this one, less the HEALTH that it burns."""
    me, mine = forecast.me, forecast.mine
    if me.effects.shape == BEAST or me.numen() == 0 or not forecast.enemies:
        return 0.0
    # A beast can burn no HEALTH for a bonus, so it is compared with the best that burning does.
    now = _a_round(forecast, 0, False)
    for burned in range(i64(1), most_to_burn(me) + 1):
        price = mine.price * float(burned * me.rules.burn_cost)
        now = max(now, _a_round(forecast, burned, False) - price)
    better = _a_round(forecast, shape_edge(me), True) - _shield_gain(forecast) - now
    cost = float(me.numen() * me.rules.shape_cost)
    life = (float(mine.toughness) - cost) / mine.exposure * float(me.team.standing)
    appraisal = forecast.appraisal
    fight = min(appraisal.lasts[PARTY], appraisal.lasts[FOES])
    rounds = max(min(OUTLASTS * min(fight, life), appraisal.time_left) - 1.0, 0.0)
    return better * rounds - _long_shots(forecast) - mine.price * cost


def _a_round(forecast: Forecast, bonus: i64, as_beast: bool) -> float:
    """What a usual round gains, less what it costs, by the better of closing and shooting."""
    me, mine = forecast.me, forecast.mine
    closing = shooting = 0.0
    for enemy in forecast.enemies:
        it, attacks, answers = enemy.character, mine.on(enemy), enemy.on(mine)
        kind: i64 = MELEE
        edge, damage = bonus, attacks.claws() if as_beast else attacks.damage(MELEE)
        if attacks.usual_kind == CONTEST:  # claws are no help against a spirit
            kind, edge, damage = CONTEST, i64(0) if as_beast else bonus, attacks.damage(CONTEST)
        dealt = attacks.chance(kind, edge) * enemy.worth * _value(forecast, damage, enemy)
        taken = picks_me = 0.0
        if answers.usual_kind == kind and not it.sheet.horde:
            blow = mine.price * _value(forecast, answers.damage(kind), mine) / float(it.sheet.pace)
            taken = answers.chance(kind, -edge) * blow
            picks_me = EVEN_SHARE / float(me.team.standing)
            picks_me += KEEPS_TARGET * forecast.prospect(enemy).at_me
            closing -= picks_me * taken
            shooting -= picks_me * answers.chance(kind, 0) * blow
        if me.rules.defender_hits:
            closing += picks_me * dealt
            dealt = (1.0 - picks_me) * max(dealt - RISK * taken, 0.0)
        closing += _share(forecast, enemy) * dealt
        if not as_beast:
            shooting += _shot_gain(forecast, enemy, bonus)
    return closing if as_beast else max(closing, shooting)


def _value(forecast: Forecast, damage: Damage, victim: Rating) -> float:
    return hit_value(forecast.appraisal, damage, victim, victim.toughness)


def _share(forecast: Forecast, enemy: Rating) -> float:
    """Of the attacks that it takes to beat its side."""
    return enemy.rounds / forecast.appraisal.lasts[enemy.character.side]


def _shot_gain(forecast: Forecast, enemy: Rating, bonus: i64) -> float:
    """In a usual round, of which the enemy has its share."""
    attacks = forecast.mine.on(enemy)
    if attacks.mean_shot == 0.0:
        return 0.0
    hit = enemy.worth * _value(forecast, attacks.damage(SHOOT), enemy)
    return _share(forecast, enemy) * attacks.close_chance(SHOOT, bonus) * hit


def _long_shots(forecast: Forecast) -> float:
    """What an archer would gain in the rounds for which a beast has nobody to reach."""
    nearest: i64 = FAR
    gain = 0.0
    for enemy in forecast.enemies:
        nearest = min(nearest, forecast.me.route_to(enemy.character.zone).distance)
        gain += _shot_gain(forecast, enemy, 0)
    return gain * float(max(nearest - 1, 0))


def _shield_gain(forecast: Forecast) -> float:
    """The shots that its shield turns in a round."""
    me, mine, gain = forecast.me, forecast.mine, 0.0
    for enemy in forecast.enemies:
        shots = enemy.on(mine)
        if me.sheet.shield_cover and shots.usual_kind == SHOOT:
            turned = shots.close_chance(SHOOT, me.sheet.shield_cover) - shots.close_chance(SHOOT, 0)
            hit = mine.price * _value(forecast, shots.damage(SHOOT), mine)
            gain += turned * hit / float(enemy.character.sheet.pace)
    return gain * min(UNSHIELDED / float(me.team.standing), 1.0)
