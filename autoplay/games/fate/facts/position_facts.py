"""What a strategy may know about where a character stands, and where it is wanted."""

# Compiled by mypyc.

from mypy_extensions import i64

from autoplay.engine.actors import PARTY
from autoplay.engine.objective import NOWHERE
from autoplay.engine.odds import percent
from autoplay.engine.zones import FAR, NO_OBSTACLE
from autoplay.games.fate.facts.appraisal import danger
from autoplay.games.fate.facts.character_facts import CharacterFact
from autoplay.games.fate.facts.task_odds import banked_bonus
from autoplay.games.fate.rules.attacking import in_reach
from autoplay.games.fate.rules.moving import blockers_of, sprint_skills, sprint_toward
from autoplay.games.fate.rules.overcoming_skill import rating
from autoplay.games.fate.state.character import Character
from autoplay.games.fate.state.setup import Task
from autoplay.games.fate.state.skills import best_rank
from autoplay.games.fate.state.stress import has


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


def nearest_enemy(me: Character, zone: i64) -> i64:
    nearest: i64 = FAR
    for enemy in me.enemy.members:
        if enemy.standing:
            nearest = min(nearest, me.game.routes.between(zone, enemy.zone).distance)
    return nearest


def _can_reach(enemy: Character, zone: i64) -> bool:
    """With its best attack skill, after a free move."""
    route, reach = enemy.route_to(zone), enemy.profile.best_range
    return route.sight <= reach or route.steps <= reach + enemy.rules.free_moves


def exposure(me: Character, zone: i64) -> i64:
    """The percent of the enemy's danger that could reach the zone on its next turn."""
    reaches = total = 0.0
    for enemy in me.enemy.members:
        if enemy.standing:
            threat = danger(enemy)
            total += threat
            if _can_reach(enemy, zone):
                reaches += threat
    return percent(reaches / total) if reaches > 0.0 else i64(0)


def _next_task(me: Character) -> Task | None:
    """Ours: a task is left to others if it is hard for me, and one of them is better at it."""
    for task in me.game.setup.objective.tasks:
        if not has(me.game.tasks_done, task.index):
            own = rating(me, [task.skill], task.field)
            if own >= task.difficulty - 1 or not _anyone_beats(own, task, me.team.members):
                return task
    return None


def _anyone_beats(rank: i64, task: Task, side: list[Character]) -> bool:
    return any(each.standing and rating(each, [task.skill], task.field) > rank for each in side)


def objective_zone(me: Character) -> i64:
    """Where the objective wants me next: at a task of mine, and at last at the zone to reach."""
    objective = me.game.setup.objective
    if me.side != PARTY or not objective.given:
        return NOWHERE
    if objective.has_tasks_left(me.game.tasks_done):
        task = _next_task(me)
        if task is not None:
            return task.zone
        if not objective.runners:  # or else those at work would be left behind
            return NOWHERE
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


class ToEnemy(CharacterFact):
    about = "Zones from it to its nearest enemy."

    def read(self, me: Character, it: Character) -> i64:
        return nearest_enemy(it, it.zone)


class Exposure(CharacterFact):
    about = "The percent of its enemies' danger that could reach it with a free move."

    def read(self, me: Character, it: Character) -> i64:
        memo = it.appraisal.exposure
        return memo.value if memo.is_fresh(it) else memo.keep(it, exposure(it, it.zone))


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


class Busy(CharacterFact):
    about = (
        "The objective has a task left for it, or wants it in another zone. A task at which it is "
        "2 or more short is left to any ally who is better."
    )

    def is_fixed(self, me: Character) -> bool:
        return not me.game.setup.objective.given

    def read(self, me: Character, it: Character) -> i64:
        objective = me.game.setup.objective
        if it.side != PARTY or not objective.given:
            return False
        return _next_task(it) is not None or effort_to_objective(it, it.zone) > 0


class SprintChance(CharacterFact):
    about = (
        "The percent chance that its sprint for the objective gets past whoever could block it, "
        "with what is banked; 100 if nobody could."
    )

    def read(self, me: Character, it: Character) -> i64:
        goal, rules, setup = objective_zone(it), it.rules, it.game.setup
        if goal == NOWHERE or not rules.blocking:
            return 100
        end, _, crossed = sprint_toward(it, goal)
        blockers = blockers_of(it, goal, end)
        if not blockers:
            return 100
        edge = best_rank(it, sprint_skills(it, crossed)) + banked_bonus(it)
        edge -= best_rank(blockers[0], setup.block_skills)
        edge -= 0 if crossed == NO_OBSTACLE else setup.obstacles[crossed].difficulty
        return percent(rules.odds_against(1 - it.side).at_least(float(-edge)))


class Arrived(CharacterFact):
    about = "It has reached the objective's zone, and must stay there."

    def is_fixed(self, me: Character) -> bool:
        return not me.game.setup.objective.given

    def read(self, me: Character, it: Character) -> i64:
        objective = me.game.setup.objective
        is_there = objective.must_reach(it) and it.zone == objective.reach
        return is_there and objective_zone(it) == it.zone and _next_task(it) is None


class Objective(CharacterFact):
    about = "The objective is to take it out."

    def read(self, me: Character, it: Character) -> i64:
        wanted = me.game.setup.objective.take_out
        return len(wanted) > 0 and it.index in wanted
