"""What `strike` would deal and risk, and what is known of others' intents."""

# Compiled by mypyc.

from typing import Final

from mypy_extensions import i64

from autoplay.engine.actors import STANDING
from autoplay.engine.vocabulary import Fact, Subject, facts_of
from autoplay.games.vale.facts.character_facts import sheet_facts
from autoplay.games.vale.facts.damage import melee_damage, shot_damage, will_damage
from autoplay.games.vale.facts.odds import chance_in_contest, chance_in_melee, chance_to_shoot
from autoplay.games.vale.facts.odds_facts import hundredths, odds_facts
from autoplay.games.vale.facts.prospects import hears
from autoplay.games.vale.rules.intents import needs_no_move, relies_on_bow, usual_attack
from autoplay.games.vale.state.character import Character
from autoplay.games.vale.state.intent import CONTEST, FLEE, MELEE, SHOOT, WAIT


def expected_damage(me: Character, target: Character) -> i64:
    """From one round of the attack that `strike` would make, in tenths. 0 means no hope at all."""
    if me.sheet.incorporeal or target.sheet.incorporeal:
        mean = chance_in_contest(me, target) * will_damage(me, target).mean
    elif relies_on_bow(me, target):
        mean = chance_to_shoot(me, target, 0) * shot_damage(me, target).mean
    else:
        mean = chance_in_melee(me, target) * melee_damage(me, target).mean
    return (hundredths(mean) + 9) // 10


def known_intent(me: Character, it: Character) -> i64:
    return it.intent.kind if it.side != me.side and hears(me, it) else WAIT


def _known_to_attack(me: Character, it: Character, victim: Character) -> bool:
    return known_intent(me, it) in (MELEE, SHOOT, CONTEST) and it.intent.aim == victim.index


class CombatFact(Fact[Character, Character]):
    pass


class Toughness(CombatFact):
    about = "Its HEALTH, or for a being that has none, about as much damage as would beat it."

    def read(self, me: Character, it: Character) -> i64:
        return it.toughness()


class Damage(CombatFact):
    about = "What a round of `strike` would deal to it, misses included, in tenths."

    def read(self, me: Character, it: Character) -> i64:
        return expected_damage(me, it)


class Threat(CombatFact):
    about = "The same, if it attacked you. In melee, it is also what attacking it risks."

    def read(self, me: Character, it: Character) -> i64:
        return expected_damage(it, me)


class Payoff(CombatFact):
    about = "How fast attacking it removes danger: `damage` by `threat` over `toughness`, scaled."

    def read(self, me: Character, it: Character) -> i64:
        danger = 10 + expected_damage(it, me) // it.sheet.pace
        return 100 * expected_damage(me, it) * danger // max(it.toughness(), 1)


class InReach(CombatFact):
    about = "`attack` reaches it from where you stand, or would if you were not `idle`."

    def read(self, me: Character, it: Character) -> i64:
        return needs_no_move(me, usual_attack(me, it), it)


class AttackingMe(CombatFact):
    about = "You know that it is going for you. Only the party ever knows, if intents are open."

    def read(self, me: Character, it: Character) -> i64:
        return _known_to_attack(me, it, me)


class Attackers(CombatFact):
    about = "The foes that you know to be going for it."

    def read(self, me: Character, it: Character) -> i64:
        count: i64 = 0
        for foe in it.enemy.members:
            if foe.status == STANDING and _known_to_attack(me, foe, it):
                count += 1
        return count


class Chasers(CombatFact):
    about = "Those of them who mean to melee."

    def read(self, me: Character, it: Character) -> i64:
        count: i64 = 0
        for foe in it.enemy.members:
            if known_intent(me, foe) == MELEE and foe.intent.aim == it.index:
                count += 1
        return count


class Fleeing(CombatFact):
    about = "You know that it means to flee."

    def read(self, me: Character, it: Character) -> i64:
        return known_intent(me, it) == FLEE


CHARACTERS: Final = Subject(
    sheet_facts() | facts_of(CombatFact) | odds_facts(),
    {
        "weakest": "lowest toughness",
        "strongest": "highest toughness",
        "nearest": "lowest distance",
        "farthest": "highest distance",
        "easiest": "highest damage",
        "most dangerous": "highest threat",
        "best": "highest payoff",
    },
)
