"""The attack action, on one target, on several, or on a whole zone."""

from typing import Final, final

from mypy_extensions import i64

from autoplay.engine.decisions import Action, Decision
from autoplay.engine.vocabulary import OPPONENT
from autoplay.systems.fate.rules.actions import OnEnemy, OnSelf
from autoplay.systems.fate.rules.defending import defend, lose_defense, who_defends, will_defend
from autoplay.systems.fate.rules.harm import hit
from autoplay.systems.fate.rules.rolling import act, choose_method, settle, stand_open
from autoplay.systems.fate.state.character import Character
from autoplay.systems.fate.state.roll import ATTACK, Roll
from autoplay.systems.fate.state.sheet import Method

SHARE: Final = "share"


def attack(attacker: Character, target: Character, method: Method) -> None:
    attacker.game.tell("attack", attacker, target, 0, method.name)
    defender = who_defends(attacker, target)
    willing = will_defend(attacker, defender)
    if defender.standing:
        _resolve(act(attacker, ATTACK, method.skill), defender, method, willing)


def _resolve(roll: Roll, defender: Character, method: Method, willing: bool) -> None:
    attacker, rules = roll.actor.who, defender.rules
    defend(roll, defender, method, willing)
    _aim(roll, defender, method)
    shifts = settle(roll)
    harm = roll.hit()
    if harm > 0:
        lose_defense(defender)
        if (harm if rules.ratings_count_for_style else shifts) >= rules.style:
            harm -= _trade_for_boost(attacker, defender)
        if harm > 0:
            hit(defender, harm, method.harm, attacker)
    elif shifts >= 0:
        attacker.game.tell("tie" if shifts == 0 else "armor holds", attacker, defender, shifts)
        attacker.gain_boost()
    else:
        attacker.game.tell("miss", attacker, defender, -shifts)
        if shifts <= -rules.style:
            defender.gain_boost()


def _aim(roll: Roll, defender: Character, method: Method) -> None:
    roll.harm = method.harm
    roll.rating = roll.actor.who.sheet.weapon[method.harm] - defender.sheet.armor[method.harm]


def _trade_for_boost(attacker: Character, defender: Character) -> i64:
    """The shifts given up."""
    attacker.opponent = defender
    if attacker.rules.boosts and attacker.game.decide(STYLE, attacker) is TRADE:
        attacker.game.tell("trade", attacker, None, 1)
        attacker.gain_boost()
        return 1
    return 0


def attack_many(attacker: Character, targets: list[Character], method: Method, split: bool) -> None:
    """One roll. Each target defends against its share of the total, or against all of it."""
    game = attacker.game
    kind = "split attack" if split else "zone attack"
    game.tell(kind, attacker, targets[0], len(targets), method.name)
    willing = {target: will_defend(attacker, target) for target in targets}
    targets = [target for target in targets if target.standing]
    if not targets:
        return
    total = _roll_once(attacker, targets[0], method)
    shares = _divide(attacker, targets, total) if split else [total for _ in targets]
    for target, share in zip(targets, shares, strict=True):
        if target.standing and attacker.standing and (share > 0 or not split):
            game.tell("share", attacker, target, share)
            game.roll.actor.begin(attacker, "", share, False)
            game.roll.actor.bids = False
            _resolve(game.roll, target, method, willing[target])


def _roll_once(attacker: Character, first: Character, method: Method) -> i64:
    """The attacker bids before anyone defends, judging by the first target's skill."""
    roll = act(attacker, ATTACK, method.skill)
    stand_open(roll, first)
    roll.opposition.rank = first.rank(first.best_of(method.defenses))
    roll.opposition.bids = False
    _aim(roll, first, method)
    settle(roll)
    return roll.actor.total()


@final
class Share:
    def __init__(self, shifts: i64, even: i64) -> None:
        self.name: Final = str(shifts)
        self.shifts: Final = shifts
        self.even: Final = even


def _divide(attacker: Character, targets: list[Character], total: i64) -> list[i64]:
    game = attacker.game
    rest = max(total, 0)
    shares: list[i64] = []
    for target in targets[:-1]:
        even = -(-rest // (len(targets) - len(shares)))
        others = [Share(shifts, even) for shifts in range(rest + 1) if shifts != even]
        game.shares = [Share(even, even), *others]
        attacker.opponent = target
        game.decide(SPLIT, attacker)
        shares.append(game.shares[0].shifts)
        rest -= game.shares[0].shifts
    return [*shares, rest]


def in_reach(me: Character, target: Character) -> bool:
    return target.standing and me.best_reaching(me.profile.attacks, target.zone) is not None


def _with_neighbours(me: Character, target: Character, crowd: list[Character]) -> list[Character]:
    return [target, *[other for other in crowd if target.beside(other) and other is not me]]


class Attack(OnEnemy):
    name = "attack"
    about = "Attack an enemy in reach."

    def allows(self, me: Character, target: Character) -> bool:
        return in_reach(me, target)

    def perform(self, me: Character, target: Character) -> None:
        attack(me, target, choose_method(me, me.profile.attacks, target))


class SplitAttack(OnEnemy):
    name = "split attack"
    about = "Split one roll among the target and the other enemies in its zone."

    def allows(self, me: Character, target: Character) -> bool:
        return in_reach(me, target) and len(_with_neighbours(me, target, me.enemy.members)) > 1

    def perform(self, me: Character, target: Character) -> None:
        method = choose_method(me, me.profile.attacks, target)
        attack_many(me, _with_neighbours(me, target, me.enemy.members), method, True)


class ZoneAttack(OnEnemy):
    name = "zone attack"
    about = "Attack everyone else in the target's zone, friends too, if the sheet allows it."

    def targets(self, me: Character) -> list[Character]:
        return me.enemy.members if me.sheet.zone_attack else me.nobody

    def allows(self, me: Character, target: Character) -> bool:
        return in_reach(me, target)

    def perform(self, me: Character, target: Character) -> None:
        method = choose_method(me, me.profile.attacks, target)
        attack_many(me, _with_neighbours(me, target, me.game.characters), method, False)


class Assign(Action[Character, Share]):
    name = "assign"
    about = "Send this many shifts at the opponent. An even share is listed first."
    aims_at = SHARE

    def targets(self, me: Character) -> list[Share]:
        return me.game.shares

    def perform(self, me: Character, target: Share) -> None:
        me.game.shares = [target]


class Trade(OnSelf):
    name = "trade for boost"
    about = "Deal one shift less, and gain a boost."


class FullHit(OnSelf):
    name = "full hit"
    about = "Deal every shift."


TRADE: Final = Trade()
STYLE: Final = Decision(
    "style", "Your attack succeeds with style.", [TRADE], [FullHit()], (OPPONENT, "roll")
)
SPLIT: Final = Decision(
    "split", "One target's share of a split attack.", [], [Assign()], (OPPONENT,)
)
