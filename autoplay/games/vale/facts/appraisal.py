"""What each character's HEALTH is worth to the outcome, from the odds of every pair of enemies.

The model is ours. A side does best to take its enemies out in order of danger over toughness.
A point of an enemy's toughness is then worth the damage that is saved by being a point further on.
"""

# Compiled by mypyc.

from math import pow, sqrt
from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from autoplay.engine.actors import FOES, PARTY, STANDING
from autoplay.games.vale.facts.attacks import Attacks
from autoplay.games.vale.facts.damage import ILLUSION
from autoplay.games.vale.facts.deadlines import NO_END, rounds_to_decide, share_of_work
from autoplay.games.vale.rules.hordes import horde_dice
from autoplay.games.vale.rules.numen import has_magic
from autoplay.games.vale.state.character import Character
from autoplay.games.vale.state.intent import CONTEST, MELEE

OVERKILL: Final = 3.5  # the points that a last blow usually wastes
NOT_MUTUAL: Final = 0.6  # the share of melee attacks whose target has gone for somebody else
BEGUILING: Final = 0.3  # the share of an enemy's danger that casting a point of penalty is worth
NAMED: Final = 3.0  # the foes to take out add this many times their side's danger to their own
FOCUS: Final = 0.125  # the power by which the more urgent of two enemies is worth more again
LOWEST_PRICE: Final = 0.4
HIGHEST_PRICE: Final = 2.5
LEAST_RATE: Final = 0.1  # of damage in a round, so that nobody counts as harmless or immortal
_RADIX: Final = 1009  # more than the range of any number in a signature


def felt_penalty(it: Character) -> i64:
    """An illusion's, less what it can shrug off."""
    return max(it.rules.illusion_penalty - (it.numen() if has_magic(it) else i64(0)), 0)


@final
class Rating:
    """One character's part in the fight."""

    def __init__(self, character: Character, cast: int) -> None:
        self.character: Final = character
        self.named: Final = character.index in character.game.setup.objective.take_out
        self._attacks = vec[Attacks | None]([None] * cast)  # by the enemy's index
        self._skills: i64 = -1  # these two are signatures of all that `Attacks` depends on
        self._gear: i64 = -1
        self._skill_changes: i64 = 0
        self._gear_changes: i64 = 0
        self.stands = False
        self.toughness: i64 = -1
        self.danger = 0.0  # the damage that it deals in a round
        self.beguiling = 0.0  # the points of penalty that its illusions cast in a round
        self.exposure = 0.0  # the damage that it would take in a round, if all went for it
        self.rounds = 0.0  # how long it would then last
        self.stake = 0.0  # its danger, and what else felling it would put a stop to
        self.worth = 0.0  # of a point of its toughness to its enemies, in their HEALTH
        self.price = 0.0  # of that point to its own side, whose average point is 1
        self.penalty_cost = -1.0  # kept for `hit_values`, once that has worked it out

    def on(self, enemy: "Rating") -> Attacks:
        attacks = self._attacks[enemy.character.index]
        if attacks is None:
            attacks = Attacks(self.character, enemy.character)
            self._attacks[enemy.character.index] = attacks
        if attacks.skills_seen != self._skill_changes + enemy._skill_changes:
            attacks.skills_seen = self._skill_changes + enemy._skill_changes
            if attacks.gear_seen != self._gear_changes + enemy._gear_changes:
                attacks.gear_seen = self._gear_changes + enemy._gear_changes
                attacks.work_out_damage()
            attacks.work_out_odds()
        return attacks

    def note_changes(self) -> bool:
        """Whether its odds have changed. A house rule's modifier may depend on anything."""
        it = self.character
        stood, self.stands = self.stands, it.status == STANDING
        if not self.stands:
            return stood
        skills, gear = _skills_signature(it), _gear_signature(it)
        if gear != self._gear or it.game.house_rules is not None:
            self._gear_changes += 1
        elif skills == self._skills:
            return not stood
        self._skills, self._gear = skills, gear
        self._skill_changes += 1
        return True


@final
class Appraisal:
    """The ratings of all who stand. They depend on the state alone, and are kept while it lasts."""

    def __init__(self, characters: list[Character]) -> None:
        self.game: Final = characters[0].game
        self.ratings: Final = vec[Rating]([Rating(each, len(characters)) for each in characters])
        self.standing: Final[list[list[Rating]]] = [[], []]  # by side
        self.lasts: Final = vec[float]([0.0, 0.0])  # by side: the rounds that it takes to beat
        self.time_left = NO_END  # the rounds until the objective decides the scene

    def update(self) -> None:
        time_left = rounds_to_decide(self.game)
        # Tasks change the stakes as they are done.
        changed, wounded = False, self.game.setup.objective.given or time_left != self.time_left
        self.time_left = time_left
        for rating in self.ratings:
            changed = rating.note_changes() or changed
            if rating.stands and rating.character.toughness() != rating.toughness:
                rating.toughness, wounded = rating.character.toughness(), True
        if changed:
            self._rate_dangers()
        if changed or wounded:
            self._rate_worths()

    def _rate_dangers(self) -> None:
        for side in self.standing:
            side.clear()
        for rating in self.ratings:
            rating.danger = rating.exposure = LEAST_RATE
            rating.beguiling = 0.0
            if rating.stands:
                self.standing[rating.character.side].append(rating)
        party, foes = self.standing[PARTY], self.standing[FOES]
        heroes, enemies = float(len(party)), float(len(foes))
        for one in party:
            for other in foes:
                attacks, answers = one.on(other), other.on(one)
                _add_blows(one, other, attacks, answers, heroes, enemies)
                _add_blows(other, one, answers, attacks, enemies, heroes)

    def _rate_worths(self) -> None:
        party, foes = self.standing[PARTY], self.standing[FOES]
        self.lasts[PARTY], self.lasts[FOES] = _rate_rounds(party), _rate_rounds(foes)
        if party and foes:
            ratio = _points(party) / _points(foes)
            at_stake = self._at_stake(foes) / self._at_stake(party)
            _rate_stakes(foes, party)
            _rate_stakes(party, foes)
            _rate_worths(foes, ratio, at_stake)
            _rate_worths(party, 1.0 / ratio, 1.0 / at_stake)

    def _at_stake(self, side: list[Rating]) -> float:
        """HEALTH matters less on a side that cannot be beaten before the scene is decided."""
        if self.time_left == NO_END:
            return 1.0
        rounds = named = 0.0
        for rating in side:
            rounds += rating.rounds
            named += rating.rounds if rating.named else 0.0
        return min(self.time_left / (named or rounds), 1.0)

    def strength(self, side: i64) -> float:
        """The side's share of the two sides' staying power: a half in an even fight."""
        ours, theirs = self.lasts[side], self.lasts[1 - side]
        return ours / (ours + theirs) if ours > 0.0 else 0.0


def _add_blows(
    one: Rating, other: Rating, attacks: Attacks, answers: Attacks, ours: float, theirs: float
) -> None:
    """What `one` deals to `other`, by attacking it and by hitting back."""
    me, it = one.character, other.character
    pace = float(me.sheet.pace)
    dealt, back = attacks.usual / pace, 0.0
    swarm = me.sheet.horde or it.sheet.horde
    if answers.usual_kind == MELEE and me.rules.defender_hits and not swarm:
        blow = attacks.mean_blow / pace
        back = NOT_MUTUAL * blow / (float(it.sheet.pace) * ours)
        # An archer turns to melee if enough of them press it.
        if blow + 0.5 * back * theirs >= dealt:
            dealt = blow
        else:
            back = 0.0
    one.danger += dealt / theirs + back
    other.exposure += dealt + back
    if attacks.damage(CONTEST) is ILLUSION:
        one.beguiling += attacks.mean_will / ILLUSION.mean * float(felt_penalty(it)) / theirs


def _rate_rounds(side: list[Rating]) -> float:
    rounds = 0.0
    for rating in side:
        rating.rounds = (float(max(rating.toughness, 0)) + OVERKILL) / rating.exposure
        rating.penalty_cost = -1.0
        rounds += rating.rounds
    return rounds


def _points(side: list[Rating]) -> float:
    points = 0.0
    for rating in side:
        points += rating.rounds * rating.exposure
    return points


def _rate_stakes(side: list[Rating], enemies: list[Rating]) -> None:
    danger = named = enemy_danger = 0.0
    for rating in side:
        danger += rating.danger
        named += float(rating.named)
    for enemy in enemies:
        enemy_danger += enemy.danger / float(len(enemies))
    for rating in side:
        rating.stake = rating.danger + BEGUILING * rating.beguiling * enemy_danger
        if rating.character.game.setup.objective.tasks:
            rating.stake += danger * share_of_work(rating.character)
        if rating.named:
            rating.stake += NAMED * danger / named


def _rate_worths(side: list[Rating], by_toughness: float, at_stake: float) -> None:
    """`by_toughness` is the enemies' toughness over the side's."""
    danger = rounds = stakes = worth = 0.0
    for rating in side:
        # It counts the stakes of those who would fall after it, and a part of the others'.
        waiting, urgency = 0.0, rating.stake / rating.rounds
        for other in side:
            waiting += min(other.stake, urgency * other.rounds)
        rating.worth = waiting / rating.exposure
        worth += rating.rounds * waiting
        danger += rating.danger
        rounds += rating.rounds
        stakes += rating.stake
    mean = worth / _points(side)
    # The two rates of exchange agree in an even fight. In any other, the truth lies between.
    by_damage = mean * danger / stakes
    exchange = at_stake * sqrt(by_damage * by_toughness)
    for rating in side:
        relative, urgency = rating.worth / mean, rating.stake / rating.rounds * rounds / stakes
        rating.worth = exchange * relative * pow(urgency, FOCUS)
        # Enemies seldom keep to the best order, so the differences count for less.
        rating.price = min(max(sqrt(relative), LOWEST_PRICE), HIGHEST_PRICE)


def _skills_signature(it: Character) -> i64:
    signature = (it.fighting * _RADIX + it.shooting) * _RADIX + it.will()
    return signature * _RADIX + it.game.setup.zones[it.zone].cover


def _gear_signature(it: Character) -> i64:
    effects = it.effects
    signature = horde_dice(it) if it.sheet.horde else it.numen()
    signature = (signature * _RADIX + effects.weapon_wear) * _RADIX + effects.armor_wear
    signature = (signature * _RADIX + effects.shape_power) * _RADIX + it.advances
    return (signature * 4 + effects.shape) * 2 + i64(it.loaded())
