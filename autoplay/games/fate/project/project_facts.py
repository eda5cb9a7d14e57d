"""What a worker may know about the project, its methods and the resources that it lacks."""

# Compiled by mypyc.

from typing import Final

from mypy_extensions import i64

from autoplay.engine.actors import PARTY
from autoplay.engine.odds import Odds, percent
from autoplay.engine.vocabulary import Fact, Subject, facts_of
from autoplay.games.fate.facts.character_facts import CharacterFact
from autoplay.games.fate.facts.forecasts import banked_invokes
from autoplay.games.fate.facts.task_odds import (
    backlash_take_out_chance,
    banked_bonus,
    expected_successes,
    odds_of_task,
)
from autoplay.games.fate.project.complications import rating
from autoplay.games.fate.project.plan import Requirement, WorkMethod
from autoplay.games.fate.project.working import METHOD, RESOURCE, project_of
from autoplay.games.fate.rules.overcoming_skill import spell_to_cast
from autoplay.games.fate.state.character import Character
from autoplay.games.fate.state.durability import ANY_HIT, durability_against
from autoplay.games.fate.state.roll import OVERCOME
from autoplay.games.fate.state.setup import NOBODY
from autoplay.games.fate.state.sheet import HOPELESS, NO_HARM
from autoplay.games.fate.state.skills import best_rank, rank_with_stunts
from autoplay.games.fate.state.stress import has

MOST_ROLLS: Final = 12  # looking further ahead hardly changes what an invoke is worth


def _edge(me: Character, method: WorkMethod) -> i64:
    mine = rank_with_stunts(me, OVERCOME, method.skill, method.risk.skill) + method.field_bonus
    spell = spell_to_cast(me, [method.skill], "")
    if spell is not None:
        mine = me.rank(spell.skill) + me.casting.power
        mine += method.field_bonus if spell.skill is method.skill else i64(0)
    return mine - rating(project_of(me), method.risk)


def _best_edge(me: Character) -> i64:
    game = project_of(me)
    best: i64 = HOPELESS
    if game.barred:
        for need in game.plan.lacking:
            if not has(game.met, need.index):
                best = max(best, best_rank(me, need.skills) - need.difficulty)
    else:
        for method in game.plan.methods[me.index]:
            best = max(best, _edge(me, method))
    return best


def _odds(me: Character, method: WorkMethod) -> Odds:
    return odds_of_task(me, method.risk.harm != NO_HARM)


def _chance(me: Character, method: WorkMethod, bonus: i64) -> float:
    needs = project_of(me).plan.margin - _edge(me, method) - bonus
    return _odds(me, method).at_least(float(needs))


def _best_method(me: Character) -> WorkMethod:
    """The likeliest to succeed."""
    methods = project_of(me).plan.methods[me.index]
    best = methods[0]
    for method in methods:
        if _chance(me, method, 0) > _chance(me, best, 0):
            best = method
    return best


def _best_chance(me: Character, bonus: i64) -> float:
    if project_of(me).barred:
        return me.rules.odds.at_least(float(-_best_edge(me) - bonus))
    return _chance(me, _best_method(me), bonus)


def _help_given(worker: Character) -> i64:
    bonus: i64 = 0
    for ally in worker.team.members:
        if ally.standing and ally.helping == worker.index:
            bonus += worker.rules.teamwork_bonus
    return worker.rules.capped_teamwork(bonus, worker.rank(_best_method(worker).skill))


def _turns_left(worker: Character) -> i64:
    """Before the deadline, or the scene's end, which does away with advantages and help."""
    game = project_of(worker)
    rounds = game.plan.scene_rounds - game.clock % game.plan.scene_rounds
    if game.setup.objective.within > 0:
        rounds = min(rounds, game.setup.objective.within - game.rounds + 1)
    return worker.actions_left + (rounds - 1) * worker.sheet.actions


class WorkHelpGain(CharacterFact):
    about = (
        "On a project, the percent that your help adds to the chance of its next attempt. 0 if it "
        "is helping another or has no turn left in the scene, or if you are being helped."
    )

    def read(self, me: Character, it: Character) -> i64:
        workers = me.side == PARTY and it.side == PARTY
        if me.game.kind != "project" or not workers or project_of(me).barred:
            return 0
        rules, method = me.rules, _best_method(it)
        able = me.rank(method.skill) >= rules.teamwork_rank and _help_given(me) == 0
        if not able or it.helping != NOBODY or _turns_left(it) == 0:
            return 0
        given = _help_given(it)
        more = rules.capped_teamwork(given + rules.teamwork_bonus, it.rank(method.skill))
        return percent(_chance(it, method, more) - _chance(it, method, given))


class ProjectFact(Fact[Character, Character]):
    pass


class ProjectProgress(ProjectFact):
    about = "Its marked boxes."

    def read(self, me: Character, it: Character) -> i64:
        return project_of(me).marked


class ProjectBarred(ProjectFact):
    about = "It lacks a resource, so no progress can be made."

    def read(self, me: Character, it: Character) -> i64:
        return project_of(me).barred


class ProjectEdge(ProjectFact):
    about = "Your best edge among its methods or, while it is barred, the resources that it lacks."

    def read(self, me: Character, it: Character) -> i64:
        return _best_edge(me)


class ProjectBestEdge(ProjectFact):
    about = "The best such edge of any worker who stands."

    def read(self, me: Character, it: Character) -> i64:
        best: i64 = HOPELESS
        for worker in me.team.members:
            if worker.standing:
                best = max(best, _best_edge(worker))
        return best


class ProjectSceneLeft(ProjectFact):
    about = "Rounds left in this scene, this one included."

    def read(self, me: Character, it: Character) -> i64:
        game = project_of(me)
        return game.plan.scene_rounds - game.clock % game.plan.scene_rounds


class ProjectSessionLeft(ProjectFact):
    about = "Rounds left in this session, this one included."

    def read(self, me: Character, it: Character) -> i64:
        return project_of(me).plan.session_rounds - project_of(me).clock


class ProjectInvokes(ProjectFact):
    about = "The free invokes on you and on the scene, and your boosts, that wait for your roll."

    def read(self, me: Character, it: Character) -> i64:
        return me.aspects.free_invokes(me.side) + me.game.invokes_around(me.side) + me.boosts()


class ProjectSuccessChance(ProjectFact):
    about = "The percent chance of your best attempt, or try for a resource, with any help."

    def read(self, me: Character, it: Character) -> i64:
        return percent(_best_chance(me, _help_given(me)))


class ProjectInvokeGain(ProjectFact):
    about = (
        "What one more free invoke on the scene would add, in percent of a success, on the "
        "attempts that the best worker and those nearly as good have left in this scene."
    )

    def read(self, me: Character, it: Character) -> i64:
        best = me
        for worker in me.team.members:
            if worker.standing and _best_chance(worker, 0) > _best_chance(best, 0):
                best = worker
        rolls: i64 = 0
        for worker in me.team.members:
            if worker.standing and _best_edge(worker) >= _best_edge(best) - 1:
                rolls += _turns_left(worker)
        game, banked = project_of(me), banked_invokes(best, best)
        odds = me.rules.odds if game.barred else _odds(best, _best_method(best))
        needs = (i64(0) if game.barred else game.plan.margin) - _best_edge(best)
        rolls = min(rolls, MOST_ROLLS)
        means = expected_successes(odds, needs, rolls, banked + 1, me.rules.invoke_bonus)
        return percent(means[banked + 1] - means[banked])


class MethodFact(Fact[Character, WorkMethod]):
    pass


class MethodEdge(MethodFact):
    about = "Your skill, with its field and stunts, less the difficulty or risk that answers it."

    def read(self, me: Character, it: WorkMethod) -> i64:
        return _edge(me, it)


class MethodSuccessChance(MethodFact):
    about = "The percent chance that it makes progress, with any help and before invokes."

    def read(self, me: Character, it: WorkMethod) -> i64:
        return percent(_chance(me, it, _help_given(me)))


class MethodInvokedChance(MethodFact):
    about = "The same, if you spend what is banked."

    def read(self, me: Character, it: WorkMethod) -> i64:
        return percent(_chance(me, it, _help_given(me) + banked_bonus(me)))


class MethodTakeOutChance(MethodFact):
    about = "The percent chance that its risk takes you out, if you spend what is banked."

    def read(self, me: Character, it: WorkMethod) -> i64:
        if it.risk.harm == NO_HARM:
            return 0
        edge = _edge(me, it) + _help_given(me)
        return percent(backlash_take_out_chance(me, _odds(me, it), edge, it.risk.harm))


class MethodRisky(MethodFact):
    about = "A risk answers it, so failing hurts."

    def read(self, me: Character, it: WorkMethod) -> i64:
        return it.risk.harm != NO_HARM


class MethodStressCapacity(MethodFact):
    about = "The largest hit from its risk that your stress alone can take; 99 if it has none."

    def read(self, me: Character, it: WorkMethod) -> i64:
        harm = it.risk.harm
        return i64(ANY_HIT) if harm == NO_HARM else durability_against(me, harm).stress_capacity


class MethodCapacity(MethodFact):
    about = "The largest hit from its risk that you can take at all; 99 if it has none."

    def read(self, me: Character, it: WorkMethod) -> i64:
        harm = it.risk.harm
        return i64(ANY_HIT) if harm == NO_HARM else durability_against(me, harm).capacity


class ResourceFact(Fact[Character, Requirement]):
    pass


class ResourceEdge(ResourceFact):
    about = "Your skill less the difficulty of getting it."

    def read(self, me: Character, it: Requirement) -> i64:
        return best_rank(me, it.skills) - it.difficulty


class ResourceSuccessChance(ResourceFact):
    about = "The percent chance of getting it, before invokes."

    def read(self, me: Character, it: Requirement) -> i64:
        return percent(me.rules.odds.at_least(float(it.difficulty - best_rank(me, it.skills))))


PROJECT_FACTS: Final = facts_of(ProjectFact)
PROJECT_TARGETS: Final = {
    METHOD: Subject(facts_of(MethodFact), {"easiest": "highest edge"}),
    RESOURCE: Subject(facts_of(ResourceFact), {"easiest": "highest edge"}),
}
