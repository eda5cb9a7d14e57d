"""What a strategy may know about a character: `me.toughness`, `target.edge`, and so on."""

from typing import Final

from mypy_extensions import i64

from autoplay.engine.game import PARTY
from autoplay.engine.vocabulary import Fact, Subject, facts_of
from autoplay.systems.fate.rules.attacking import in_reach
from autoplay.systems.fate.state.character import Character
from autoplay.systems.fate.state.magic import NO_POWER
from autoplay.systems.fate.state.roll import ATTACK, CREATE_ADVANTAGE
from autoplay.systems.fate.state.setup import NOBODY, NOWHERE
from autoplay.systems.fate.state.sheet import HOPELESS, MAIN, PLAYER, SUPPORTING, Method
from autoplay.systems.fate.state.stress import bit, has


def _edge(actor: Character, action: i64, methods: list[Method], target: Character) -> i64:
    """With the best skill that reaches, or else the best of all."""
    if not methods:
        return HOPELESS
    if actor.leanings:
        methods = sorted(methods, key=lambda each: -actor.promise(action, each.skill, None))
    return actor.edge(action, actor.best_reaching(methods, target.zone) or methods[0], target)


def enemy_within(me: Character, moves: i64) -> bool:
    reach = me.profile.best_range
    for enemy in me.enemy.members:
        if enemy.standing and (
            me.game.routes.sight(me.zone, enemy.zone) <= reach
            or (moves > 0 and me.route_to(enemy.zone).steps <= reach + moves)
        ):
            return True
    return False


def count_in(zone: i64, crowd: list[Character]) -> i64:
    count: i64 = 0
    for character in crowd:
        if character.standing and character.zone == zone:
            count += 1
    return count


def objective_zone(me: Character) -> i64:
    """Where the objective wants me next: at the first task left, and then at the zone to reach."""
    objective = me.game.setup.objective
    if me.side != PARTY or not objective.given:
        return NOWHERE
    for task in objective.tasks:
        if not has(me.game.tasks_done, task.index):
            return task.zone
    if objective.runners and me.index not in objective.runners:
        return NOWHERE
    return objective.reach


def effort_to_objective(me: Character, zone: i64) -> i64:
    """Zones from `zone` along the easiest way."""
    goal = objective_zone(me)
    zones: i64 = 0
    while goal != NOWHERE and zone != goal:
        zone = me.game.routes.between(zone, goal).dash
        zones += 1
    return zones


class CharacterFact(Fact[Character, Character]):
    pass


class FatePoints(CharacterFact):
    about = "Fate points in hand. For a foe, this includes the game master's pool."

    def read(self, me: Character, it: Character) -> i64:
        return it.fate_points + it.team.pool


class SparePoints(CharacterFact):
    about = "Fate points that it may spend: those beyond the reserve."

    def read(self, me: Character, it: Character) -> i64:
        return it.spare_points()


class Boosts(CharacterFact):
    about = "Boosts that it holds."

    def read(self, me: Character, it: Character) -> i64:
        return it.boosts()


class FreeInvokes(CharacterFact):
    about = "Free invokes that your side holds on its aspects."

    def read(self, me: Character, it: Character) -> i64:
        return it.aspects.free_invokes(me.side)


class EnemyInvokes(CharacterFact):
    about = "Free invokes that the other side holds on its aspects."

    def read(self, me: Character, it: Character) -> i64:
        return it.aspects.free_invokes(1 - me.side)


class AdvantagesLeft(CharacterFact):
    about = "Advantages that the fiction still lets it create."

    def read(self, me: Character, it: Character) -> i64:
        return it.advantages_left


class Stress(CharacterFact):
    about = "The sum of its marked boxes."

    def read(self, me: Character, it: Character) -> i64:
        return it.stress_taken()


class StressLeft(CharacterFact):
    about = "The sum of its free boxes, on the track of the conflict's harm."

    def read(self, me: Character, it: Character) -> i64:
        return it.condition().stress_left


class Consequences(CharacterFact):
    about = "How many consequences it has."

    def read(self, me: Character, it: Character) -> i64:
        return it.condition().consequences


class WorstConsequence(CharacterFact):
    about = "Its worst from this conflict: 0 none, 1 mild, 2 moderate, 3 severe, 4 extreme."

    def read(self, me: Character, it: Character) -> i64:
        return it.condition().worst_new


class Capacity(CharacterFact):
    about = "The largest hit that it can take without an extreme consequence."

    def read(self, me: Character, it: Character) -> i64:
        return it.condition().capacity


class Toughness(CharacterFact):
    about = "Its free boxes and consequences, summed, plus one; times its members."

    def read(self, me: Character, it: Character) -> i64:
        return it.toughness()


class Members(CharacterFact):
    about = "Members left in a mob; 1 for anyone else."

    def read(self, me: Character, it: Character) -> i64:
        return it.members


class MembersLost(CharacterFact):
    about = "How many fewer members it has than at the start."

    def read(self, me: Character, it: Character) -> i64:
        return it.sheet.members - it.members


class Attack(CharacterFact):
    about = "The rank of its best attack skill."

    def read(self, me: Character, it: Character) -> i64:
        return it.profile.best_attack


class Range(CharacterFact):
    about = "The range of its best attack skill, in zones."

    def read(self, me: Character, it: Character) -> i64:
        return it.profile.best_range


class Support(CharacterFact):
    about = "The rank of its best skill for creating advantages."

    def read(self, me: Character, it: Character) -> i64:
        return it.profile.best_ploy


class Supporter(CharacterFact):
    about = "It can still create an advantage, with a better skill than it attacks with."

    def read(self, me: Character, it: Character) -> i64:
        return it.advantages_left > 0 and it.profile.best_ploy > it.profile.best_attack


class Edge(CharacterFact):
    about = "Your attack skill less its defense."

    def read(self, me: Character, it: Character) -> i64:
        return _edge(me, ATTACK, me.profile.attacks, it)


class AdvantageEdge(CharacterFact):
    about = "Your skill for an advantage less its defense."

    def read(self, me: Character, it: Character) -> i64:
        return _edge(me, CREATE_ADVANTAGE, me.profile.ploys, it)


class Threat(CharacterFact):
    about = "Its attack skill less your defense."

    def read(self, me: Character, it: Character) -> i64:
        return _edge(it, ATTACK, it.profile.attacks, me)


class Distance(CharacterFact):
    about = "Zones between you."

    def read(self, me: Character, it: Character) -> i64:
        return me.route_to(it.zone).distance


class Steps(CharacterFact):
    about = "Zones to walk to it without meeting an obstacle; 999 if there is no such way."

    def read(self, me: Character, it: Character) -> i64:
        return me.route_to(it.zone).steps


class InReach(CharacterFact):
    about = "You can attack it from where you stand."

    def read(self, me: Character, it: Character) -> i64:
        return in_reach(me, it)


class Outranged(CharacterFact):
    about = "None of its enemies is within the range of its best attack skill."

    def read(self, me: Character, it: Character) -> i64:
        return not enemy_within(it, 0)


class CanClose(CharacterFact):
    about = "Its free moves could bring an enemy within the range of its best attack skill."

    def read(self, me: Character, it: Character) -> i64:
        return enemy_within(it, it.moves_left)


class Spent(CharacterFact):
    about = "It has taken a consequence in this conflict, and has no slot left for another."

    def read(self, me: Character, it: Character) -> i64:
        return it.taken != it.old and it.condition().slot_shifts == 0


class Busy(CharacterFact):
    about = "The objective has a task left for it, or wants it in another zone."

    def read(self, me: Character, it: Character) -> i64:
        objective = me.game.setup.objective
        if it.side != PARTY or not objective.given:
            return False
        all_done = me.game.tasks_done == bit(len(objective.tasks)) - 1
        return not all_done or effort_to_objective(it, it.zone) > 0


class EnemiesHere(CharacterFact):
    about = "Your enemies who stand in its zone."

    def read(self, me: Character, it: Character) -> i64:
        return count_in(it.zone, me.enemy.members)


class AlliesHere(CharacterFact):
    about = "Your allies who stand in its zone, you apart."

    def read(self, me: Character, it: Character) -> i64:
        return count_in(it.zone, me.team.members) - (1 if me.zone == it.zone else 0)


class ToObjective(CharacterFact):
    about = "Zones between it and where the objective wants it; 0 if nowhere."

    def read(self, me: Character, it: Character) -> i64:
        return effort_to_objective(it, it.zone)


class Objective(CharacterFact):
    about = "The objective is to take it out."

    def read(self, me: Character, it: Character) -> i64:
        wanted = me.game.setup.objective.take_out
        return len(wanted) > 0 and it.index in wanted


class First(CharacterFact):
    about = "It is the first-listed of its side who still stands."

    def read(self, me: Character, it: Character) -> i64:
        return it.team.first_standing() is it


class Acted(CharacterFact):
    about = "It has no action left in this exchange."

    def read(self, me: Character, it: Character) -> i64:
        return it.actions_left == 0


class Defending(CharacterFact):
    about = "It is on full defense."

    def read(self, me: Character, it: Character) -> i64:
        return it.guarding != NOBODY


class Ally(CharacterFact):
    about = "It is on your side, and is not you."

    def read(self, me: Character, it: Character) -> i64:
        return it.side == me.side and it is not me


class Enemy(CharacterFact):
    about = "It is on the other side."

    def read(self, me: Character, it: Character) -> i64:
        return it.side != me.side


class Gifted(CharacterFact):
    about = "It has stunts, magic, a zone attack, followers or a leader."

    def read(self, me: Character, it: Character) -> i64:
        return it.sheet.gifted or len(it.followers) > 0


class Follower(CharacterFact):
    about = "It is a companion, or minions with a leader."

    def read(self, me: Character, it: Character) -> i64:
        return it.leader is not None


class SpellAttack(CharacterFact):
    about = "The rank of its best attack spell's skill, before the prayer's bonus."

    def read(self, me: Character, it: Character) -> i64:
        patron = it.sheet.patron
        return it.rank(patron.attacks[0].skill) if patron and patron.attacks else i64(HOPELESS)


class Prayer(CharacterFact):
    about = "Its rank in prayer less its patron's difficulty."

    def read(self, me: Character, it: Character) -> i64:
        patron = it.sheet.patron
        return it.rank(patron.skill) - patron.difficulty if patron else HOPELESS


class SpellInReach(CharacterFact):
    about = "One of its spells reaches an enemy from where it stands."

    def read(self, me: Character, it: Character) -> i64:
        spells = it.sheet.patron.attacks + it.sheet.patron.ploys if it.sheet.patron else []
        for enemy in it.enemy.members:
            if enemy.standing and it.best_reaching(spells, enemy.zone) is not None:
                return True
        return False


class Empowered(CharacterFact):
    about = "A prayer has granted it the power to cast."

    def read(self, me: Character, it: Character) -> i64:
        return it.casting.power != NO_POWER or it.casting.granted != NO_POWER


class Woven(CharacterFact):
    about = "Stunts that it has cast so far toward a combination."

    def read(self, me: Character, it: Character) -> i64:
        return it.casting.woven


class StyleStunt(CharacterFact):
    about = "It has a stunt that takes the place of the boost from an attack with style."

    def read(self, me: Character, it: Character) -> i64:
        for power in it.powers:
            if power.stunt.replaces_boost and power.stunt.covers(ATTACK):
                return True
        return False


class Independent(CharacterFact):
    about = "It is a follower who can act alone without a fate point."

    def read(self, me: Character, it: Character) -> i64:
        return it.sheet.independent


class Hazard(CharacterFact):
    about = "It is a hazard."

    def read(self, me: Character, it: Character) -> i64:
        return it.sheet.hazard


class Player(CharacterFact):
    about = "It is a player's character."

    def read(self, me: Character, it: Character) -> i64:
        return it.sheet.tier == PLAYER


class Main(CharacterFact):
    about = "It is a main NPC."

    def read(self, me: Character, it: Character) -> i64:
        return it.sheet.tier == MAIN


class Supporting(CharacterFact):
    about = "It is a supporting NPC."

    def read(self, me: Character, it: Character) -> i64:
        return it.sheet.tier == SUPPORTING


class Nameless(CharacterFact):
    about = "It is a nameless NPC or a mob."

    def read(self, me: Character, it: Character) -> i64:
        return it.nameless


CHARACTERS: Final = Subject(
    facts_of(CharacterFact),
    {
        "weakest": "lowest toughness",
        "strongest": "highest toughness",
        "nearest": "lowest distance",
        "farthest": "highest distance",
        "easiest": "highest edge",
        "most dangerous": "highest threat",
        "best attacker": "highest attack",
    },
)
