"""Making a roll: skill, dice and bonuses against another roll or a difficulty."""

# Compiled by mypyc.

from typing import Final, cast

from mypy_extensions import i64

from autoplay.engine.actors import PARTY
from autoplay.engine.decisions import Action, Decision
from autoplay.engine.events import annotate
from autoplay.engine.house_rules import HouseRules
from autoplay.engine.vocabulary import OPPONENT
from autoplay.games.fate.rules.coloured_dice import colour_dice
from autoplay.games.fate.rules.followers import amplified, minions_bonus
from autoplay.games.fate.rules.invoking import bid, may_bid
from autoplay.games.fate.rules.stunt_use import (
    apply_stunts,
    best_with_stunts,
    check_skill_stunts,
    pay_for,
)
from autoplay.games.fate.state.character import Character
from autoplay.games.fate.state.credit import back
from autoplay.games.fate.state.questions import SkillChoice
from autoplay.games.fate.state.roll import ACTION_NAMES, ATTACK, DEFEND, OVERCOME, Effort, Roll
from autoplay.games.fate.state.setup import NOBODY
from autoplay.games.fate.state.sheet import NO_HARM, Method, Skill
from autoplay.games.fate.state.skills import best_of, best_reaching, may_use, ranked_with_stunts

SKILL: Final = "skill"


def act(me: Character, action: i64, skill: Skill) -> Roll:
    """Fate Core, "Taking Action".

    Sets up the actor's side of a roll. Opposition comes next, then `settle`.
    """
    game, roll = me.game, me.game.roll
    roll.action = roll.actor.action = action
    begin_effort(roll.actor, me, skill)
    roll.actor.bonus += me.next_bonus
    if me.channel is not None and me.channel_spent:
        me.channel.note_tried(me.side, roll.actor.roll_id)
    if game.helpers:
        roll.actor.bonus += teamwork(me, skill)
    return roll


def oppose(roll: Roll, rival: Character, skills: list[Skill], protects: Character) -> None:
    """Fate Core, "Taking Action": active opposition.

    `protects` is the rival itself, unless it has stepped in for an ally.
    """
    rules, effort = rival.rules, roll.opposition
    defends = roll.action != OVERCOME or rules.overcome_is_defended
    roll.personal = True
    effort.action = DEFEND if defends else OVERCOME
    begin_effort(effort, rival, best_skill(rival, effort.action, skills, roll.actor.who))
    effort.rolls = not (
        rules.party_defends_static if rival.side == PARTY else rules.foes_defend_static
    )
    if defends and rival.guarding != NOBODY:
        rival.guard_unused = False
        if rival.guarding == protects.index or not rules.full_defense_focus:
            effort.bonus += rules.full_defense_bonus


def best_skill(me: Character, action: i64, skills: list[Skill], rival: Character) -> Skill:
    """Ours: the best-rated skill is rolled, unless it is an approach that does not fit."""
    if me.rules.approaches_vary:
        others = [skill for skill in skills if skill is not me.profile.best_skill]
        if 0 < len(others) < len(skills) and not _best_approach_fits(me):
            skills = others
    if me.skill_substitutes or me.skill_stunts:
        return best_with_stunts(me, action, skills, rival)
    return best_of(me, skills)


def leave_undefended(roll: Roll, target: Character) -> None:
    """Fate Core, "Resolving Attacks". A target who does not defend opposes with 0."""
    roll.personal = True
    roll.opposition.begin(target, None, 0, False)
    target.drop_pending()


def nearest_rival(me: Character) -> Character | None:
    """Ours: who speaks for the other side where nobody opposes. Equals go by name."""
    nearest: Character | None = None
    least: i64 = 0
    for rival in me.enemy.by_name():
        away = me.route_to(rival.zone).distance
        if rival.standing and (nearest is None or away < least):
            nearest, least = rival, away
    return nearest


def set_difficulty(roll: Roll, difficulty: i64) -> None:
    """Fate Core, "Taking Action": passive opposition.

    The other side may still invoke to raise it, through its nearest member.
    """
    bidder = nearest_rival(roll.actor.who)
    roll.personal = False
    roll.opposition.begin(bidder or roll.actor.who, None, difficulty, False)
    roll.opposition.bids = bidder is not None
    roll.actor.who.effort = roll.actor


def settle(roll: Roll) -> i64:
    """Fate Core, "Taking Action". Rolls the dice, lets both sides bid, and returns the shifts."""
    actor, opposition = roll.actor, roll.opposition
    game = actor.who.game
    dice, die = game.dice, game.rules.die
    if game.triggers:
        game.last_consequence = game.last_advantage = None
        apply_stunts(roll, False)
    house = game.house_rules
    if house is not None:
        _add_house_bonus(house, actor, False)
        _add_house_bonus(house, opposition, False)
    bidding = may_bid(actor) or may_bid(opposition)
    coloured = game.rules.coloured_dice and roll.action == ATTACK
    watched = coloured or (house is not None and house.sees_dice)
    if actor.rolls and opposition.rolls and not game.throws_apart:
        luck = dice.opposed(die, actor.who.dice_rng, opposition.who.dice_rng)
        if bidding or game.triggers or game.log is not None or watched:
            dice.uncover(die)
            _record_dice(actor, dice.first_face)
            _record_dice(opposition, dice.second_face)
        else:
            actor.dice = luck  # nobody will look at more than the difference
    else:
        _throw(actor)
        _throw(opposition)
    if coloured:
        colour_dice(actor)
        colour_dice(opposition)
    if house is not None and house.sees_dice:
        _add_house_bonus(house, actor, True)
        _add_house_bonus(house, opposition, True)
    if bidding:
        bid(roll)
    if game.triggers:
        apply_stunts(roll, True)
    return roll.shifts()


def _add_house_bonus(house: HouseRules, effort: Effort, after_dice: bool) -> None:
    """A difficulty gets none, and nor does a total that is already settled."""
    if effort.skill is None or not effort.bids:
        return
    who, action, skill = effort.who, ACTION_NAMES[effort.action], effort.skill.name
    if not after_dice:
        effort.bonus += house.before_roll(who, effort.opponent(), action, skill, effort.rank)
    elif effort.rolls:
        effort.bonus += house.after_roll(who, effort.opponent(), action, skill, effort.dice)


def begin_effort(effort: Effort, who: Character, skill: Skill) -> None:
    """Starts one side of a roll, with the rank, a compel's penalty and what followers add."""
    effort.begin(who, skill, who.rank(skill), True)
    effort.bonus = -who.penalty
    who.penalty = 0
    if who.followers:
        effort.bonus += minions_bonus(who) + amplified(who, skill)


def _best_approach_fits(me: Character) -> bool:
    return me.game.dice.happens(me.rules.approach_fit[me.side], me.fiction_rng)


def methods_that_fit(me: Character, methods: list[Method], zone: i64) -> list[Method]:
    """Ours: by chance, the best approach may not fit this roll.

    It is left out only if another reaches the zone.
    """
    if not me.rules.approaches_vary:
        return methods
    others = [method for method in methods if method.skill is not me.profile.best_skill]
    has_choice = len(others) < len(methods) and best_reaching(me, others, zone) is not None
    return others if has_choice and not _best_approach_fits(me) else methods


def teamwork(leader: Character, skill: Skill) -> i64:
    """Fate Core, "Teamwork". Uses up the help that the leader was given, and returns the bonus."""
    rules = leader.rules
    bonus: i64 = 0
    for helper in leader.team.members:
        if helper.helping == leader.index:
            stop_helping(helper)
            if leader.beside(helper) and helper.rank(skill) >= rules.teamwork_rank:
                bonus += rules.teamwork_bonus
                leader.effort.helpers.append(helper)
                back(leader.effort, helper, rules.teamwork_bonus)
    alone = leader.sheet.profiles[0].ranks[skill.index]
    of_mob = leader.rank(skill) - alone  # a mob's own teamwork counts toward the cap
    bonus = max(rules.capped_teamwork(of_mob + bonus, alone) - of_mob, 0)
    if bonus:
        leader.game.log_event("teamwork", leader, None, bonus)
    return bonus


def start_helping(helper: Character, leader: Character) -> None:
    helper.helping = leader.index
    helper.game.helpers += 1


def stop_helping(helper: Character) -> None:
    if helper.helping != NOBODY:
        helper.helping = NOBODY
        helper.game.helpers -= 1


def _throw(effort: Effort) -> None:
    game = effort.who.game
    if effort.rolls:
        _record_dice(effort, game.throw(effort.who))
    elif effort.skill is not None and effort.bids:
        game.log_event("static", effort.who, None, effort.total(), effort.skill.name)
    elif effort is game.roll.opposition and effort.bids:
        game.log_event("difficulty", None, None, effort.total())


def _record_dice(effort: Effort, face: i64) -> None:
    game = effort.who.game
    effort.dice = game.rules.die.values[face]
    if game.log is not None and effort.skill is not None:
        bonus = f", bonus {effort.bonus:+d}" if effort.bonus else ""
        detail = f"{effort.skill.name} {effort.rank:+d}{bonus}, {game.look_of(face)}"
        game.log_event("roll", effort.who, None, effort.total(), detail)
        annotate(game.log, skill=effort.skill.name, dice=effort.dice, bonus=effort.bonus)


class UseSkill(Action[Character, Method]):
    name = "use"
    about = "Roll this skill. They are listed best-rated first."
    aims_at = SKILL

    def targets(self, me: Character) -> list[Method]:
        return cast(SkillChoice, me.game.question).methods

    def allows(self, me: Character, target: Method) -> bool:
        assert me.opponent is not None
        return target.reach >= me.route_to(me.opponent.zone).sight and may_use(me, target)


WHICH_SKILL: Final = Decision(
    "skill",
    "Which skill to attack or create an advantage with. Unopposed, the opponent is on your side.",
    [],
    [UseSkill()],
    (OPPONENT,),
)


def choose_method(me: Character, action: i64, methods: list[Method], target: Character) -> Method:
    """The skill to attack or create an advantage with, paid for if it needs a stunt."""
    methods = methods_that_fit(me, methods, target.zone)
    if me.skill_stunts:
        check_skill_stunts(me, action, target)
        methods = ranked_with_stunts(me, action, methods)
    if len(methods) > 1 and me.answers(WHICH_SKILL):
        chosen = me.game.ask(WHICH_SKILL, me, target, SkillChoice(action, methods))
        method: Method | None = cast(Method, chosen.target)
    else:
        method = best_reaching(me, methods, target.zone)
    assert method is not None
    if method.stunt is not None:
        pay_for(me, me.stunts[method.stunt.index])
        me.pending.append(method.stunt)
    return method


def settle_for(roll: Roll, actor_needs: i64, opposition_needs: i64) -> i64:
    """As `settle`, where each side needs this margin. The caller sets what either risks."""
    roll.actor.needs, roll.opposition.needs = actor_needs, opposition_needs
    shifts = settle(roll)
    roll.actor.needs, roll.opposition.needs = 1, 0
    roll.actor.risks = roll.opposition.risks = NO_HARM
    return shifts
