"""What a strategy may know about a character: `me.health`, `target.edge`, and so on.

These are the plain facts. `odds_facts` and `combat_facts` add estimates.
"""

# Compiled by mypyc.

from typing import Any, Final

from mypy_extensions import i64

from autoplay.engine.actors import STANDING
from autoplay.engine.vocabulary import Fact, facts_of
from autoplay.engine.zones import FAR
from autoplay.games.vale.facts.shapes import shape_edge
from autoplay.games.vale.rules.shooting import is_marksman
from autoplay.games.vale.state.character import INJURY_KINDS, Character
from autoplay.games.vale.state.effects import BEAST, MORTAL_GUISE
from autoplay.games.vale.state.gear import UNCOUNTED
from autoplay.games.vale.state.sheet import FIGHTING, KINDS, SENSING


class CharacterFact(Fact[Character, Character]):
    pass


class Health(CharacterFact):
    about = "Its HEALTH now."

    def read(self, me: Character, it: Character) -> i64:
        return it.health


class MaxHealth(CharacterFact):
    about = "Its full HEALTH."

    def read(self, me: Character, it: Character) -> i64:
        return it.max_health


class HealthPercent(CharacterFact):
    about = "The percentage of its HEALTH that is left; 100 for a being that has none."

    def read(self, me: Character, it: Character) -> i64:
        if it.max_health == 0:
            return 100
        return 100 * it.health // it.max_health


class Healable(CharacterFact):
    about = "Lost HEALTH that an Elixir could restore."

    def read(self, me: Character, it: Character) -> i64:
        return it.healable()


class Numen(CharacterFact):
    about = "Its NUMEN, less what Darkmetal takes."

    def read(self, me: Character, it: Character) -> i64:
        return it.numen()


class Fate(CharacterFact):
    about = "Its FATE, which a Fate Check must roll above. 0 for an NPC."

    def read(self, me: Character, it: Character) -> i64:
        return it.fate


class Fighting(CharacterFact):
    about = "All that it adds to 2D in melee. A fixed total counts as that less 7."

    def read(self, me: Character, it: Character) -> i64:
        return it.fighting


class Edge(CharacterFact):
    about = "Your `fighting` less its own."

    def read(self, me: Character, it: Character) -> i64:
        return me.fighting - it.fighting


class WillEdge(CharacterFact):
    about = "The same, for a contest of wills."

    def read(self, me: Character, it: Character) -> i64:
        return me.will() - it.will()


class ShapeEdge(CharacterFact):
    about = "What a beast's shape would add to its `fighting`, net of its shield and Specialty."

    def read(self, me: Character, it: Character) -> i64:
        return shape_edge(it)


class Marksman(CharacterFact):
    about = "It has a shot left, and would sooner shoot than fight even in its own zone."

    def read(self, me: Character, it: Character) -> i64:
        return is_marksman(it)


class Ammo(CharacterFact):
    about = "Shots left: 999 if they are not counted, 0 without a ranged weapon."

    def read(self, me: Character, it: Character) -> i64:
        if it.ammo == UNCOUNTED:
            return FAR
        return it.ammo


class Elixirs(CharacterFact):
    about = "Elixirs left."

    def read(self, me: Character, it: Character) -> i64:
        return it.elixirs


class Talismans(CharacterFact):
    about = "Talismans left."

    def read(self, me: Character, it: Character) -> i64:
        return len(it.sheet.talismans) - it.talismans_used


class Injuries(CharacterFact):
    about = "How many Injuries it has."

    def read(self, me: Character, it: Character) -> i64:
        me.game.details_seen |= INJURY_KINDS
        return it.injury_count()


class Hampered(CharacterFact):
    about = "Its poison, or penalty on Fighting (or a marksman's Sensing), not yet shrugged off."

    def read(self, me: Character, it: Character) -> i64:
        if not it.effects.any_at_all():
            return 0
        worst = max(it.penalty(FIGHTING), it.effects.poison)
        if is_marksman(it):
            worst = max(worst, it.penalty(SENSING))
        return max(worst - it.effects.shrugged, 0)


class Poison(CharacterFact):
    about = "The strength of the poison in it."

    def read(self, me: Character, it: Character) -> i64:
        return it.effects.poison


class Marks(CharacterFact):
    about = "A Paragon's Conditions, a mortal's Hurts, or the contests that a spirit has lost."

    def read(self, me: Character, it: Character) -> i64:
        return it.effects.marks


class Held(CharacterFact):
    about = "Rounds for which it is still immobilised."

    def read(self, me: Character, it: Character) -> i64:
        return it.effects.held


class Beguiled(CharacterFact):
    about = "Rounds for which illusions still hinder it."

    def read(self, me: Character, it: Character) -> i64:
        return it.effects.under_illusion


class Idle(CharacterFact):
    about = "It cannot attack this round: surprised, knocked down, held, or too slow to act."

    def read(self, me: Character, it: Character) -> i64:
        return not (it.can_attack() and it.acts_this_round())


class Shaped(CharacterFact):
    about = "It is in a beast's shape."

    def read(self, me: Character, it: Character) -> i64:
        return it.effects.shape == BEAST


class Disguised(CharacterFact):
    about = "It is passing for a mortal."

    def read(self, me: Character, it: Character) -> i64:
        return it.effects.shape == MORTAL_GUISE


class Distance(CharacterFact):
    about = "Zones between you."

    def read(self, me: Character, it: Character) -> i64:
        return me.route_to(it.zone).distance


def count_in(zone: i64, crowd: list[Character]) -> i64:
    count: i64 = 0
    for character in crowd:
        if character.status == STANDING and character.zone == zone:
            count += 1
    return count


class EnemiesHere(CharacterFact):
    about = "Your enemies in its zone."

    def read(self, me: Character, it: Character) -> i64:
        return count_in(it.zone, me.enemy.members)


class AlliesHere(CharacterFact):
    about = "Your allies in its zone, not counting you."

    def read(self, me: Character, it: Character) -> i64:
        return count_in(it.zone, me.team.members) - i64(it.zone == me.zone)


class Player(CharacterFact):
    about = "It is a player's character."

    def read(self, me: Character, it: Character) -> i64:
        return it.sheet.player


class Horde(CharacterFact):
    about = "It is a horde."

    def read(self, me: Character, it: Character) -> i64:
        return it.sheet.horde


class Incorporeal(CharacterFact):
    about = "It is a spirit or a wraith, which only a contest of wills can touch."

    def read(self, me: Character, it: Character) -> i64:
        return it.sheet.incorporeal


class IsOfKind(Fact[Character, Character]):
    def __init__(self, kind: i64) -> None:
        self.about = f'Its kind is "{KINDS[kind]}".'
        self.kind: Final = kind

    def read(self, me: Character, it: Character) -> i64:
        return it.sheet.kind == self.kind


def sheet_facts() -> dict[str, Fact[Any, Any]]:
    kinds: dict[str, Fact[Any, Any]] = {name: IsOfKind(kind) for kind, name in enumerate(KINDS)}
    return facts_of(CharacterFact) | kinds
