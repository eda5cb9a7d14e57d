"""Making a roll: skill, dice and bonuses against another roll or a difficulty."""

from typing import Final

from mypy_extensions import i64

from autoplay.engine.decisions import Action, Decision
from autoplay.engine.vocabulary import OPPONENT
from autoplay.systems.fate.rules.invoking import bid, may_bid
from autoplay.systems.fate.state.character import Character
from autoplay.systems.fate.state.roll import OVERCOME, Effort, Roll
from autoplay.systems.fate.state.setup import NOBODY
from autoplay.systems.fate.state.sheet import Method, Skill

SKILL: Final = "skill"


def act(me: Character, action: i64, skill: Skill) -> Roll:
    """Sets up the actor's side of a roll. Opposition comes next, then `settle`."""
    roll = me.game.roll
    roll.action = action
    roll.rating = 0
    _take_up(roll.actor, me, skill)
    if me.game.helpers:
        roll.actor.bonus += _teamwork(me, skill)
    return roll


def oppose(roll: Roll, rival: Character, skills: list[Skill]) -> None:
    roll.personal = True
    _take_up(roll.opposition, rival, rival.best_of(skills))
    if rival.on_full_defense and roll.action != OVERCOME:
        roll.opposition.bonus += rival.rules.full_defense_bonus


def stand_open(roll: Roll, target: Character) -> None:
    """A target who does not defend opposes with 0."""
    roll.personal = True
    roll.opposition.begin(target, "", 0, False)


def set_difficulty(roll: Roll, difficulty: i64) -> None:
    """The other side may still invoke to raise it, through its first member standing."""
    bidder = roll.actor.who.enemy.first_standing()
    roll.personal = False
    roll.opposition.begin(bidder or roll.actor.who, "", difficulty, False)
    roll.opposition.bids = bidder is not None
    roll.actor.who.effort = roll.actor


def settle(roll: Roll) -> i64:
    """Rolls the dice, lets both sides bid, and returns the shifts."""
    actor, opposition = roll.actor, roll.opposition
    game = actor.who.game
    dice, die = game.dice, game.rules.die
    bidding = may_bid(actor) | may_bid(opposition)
    if actor.rolls and opposition.rolls:
        luck = dice.opposed(die, actor.who.luck, opposition.who.luck)
        if bidding or game.log is not None:
            dice.uncover(die)
            _show(actor, dice.first_face)
            _show(opposition, dice.second_face)
        else:
            actor.dice = luck  # nobody will look at more than the difference
    else:
        _throw(actor)
        _throw(opposition)
    if bidding:
        bid(roll)
    return roll.shifts()


def _take_up(effort: Effort, who: Character, skill: Skill) -> None:
    effort.begin(who, skill.name, who.rank(skill), True)
    effort.bonus = -who.penalty
    who.penalty = 0


def _teamwork(leader: Character, skill: Skill) -> i64:
    rules = leader.rules
    bonus: i64 = 0
    for helper in leader.team.members:
        if helper.helping == leader.index:
            stop_helping(helper)
            if leader.beside(helper) and helper.rank(skill) >= rules.teamwork_rank:
                bonus += rules.teamwork_bonus
    bonus = min(bonus, rules.teamwork_cap)
    if bonus:
        leader.game.tell("teamwork", leader, None, bonus)
    return bonus


def stop_helping(helper: Character) -> None:
    if helper.helping != NOBODY:
        helper.helping = NOBODY
        helper.game.helpers -= 1


def _throw(effort: Effort) -> None:
    game = effort.who.game
    if effort.rolls:
        _show(effort, game.dice.face(game.rules.die, effort.who.luck))
    elif effort.skill:
        game.tell("static", effort.who, None, effort.total(), effort.skill)
    elif effort is game.roll.opposition and effort.bids:
        game.tell("difficulty", None, None, effort.total())


def _show(effort: Effort, face: i64) -> None:
    game = effort.who.game
    effort.dice = game.rules.die.values[face]
    if game.log is not None:
        bonus = f", bonus {effort.bonus:+d}" if effort.bonus else ""
        dice = f"[{game.rules.die.looks[face]}] {effort.dice:+d}"
        detail = f"{effort.skill} {effort.rank:+d}{bonus}, dice {dice}"
        game.tell("roll", effort.who, None, effort.total(), detail)


class UseSkill(Action[Character, Method]):
    name = "use"
    about = "Roll this skill. They are listed best-rated first."
    aims_at = SKILL

    def targets(self, me: Character) -> list[Method]:
        return me.game.methods

    def allows(self, me: Character, target: Method) -> bool:
        assert me.opponent is not None
        return target.reach >= me.route_to(me.opponent.zone).sight

    def perform(self, me: Character, target: Method) -> None:
        me.game.method = target


WHICH_SKILL: Final = Decision(
    "skill",
    "Which skill to turn on the opponent, in an attack or an advantage.",
    [],
    [UseSkill()],
    (OPPONENT,),
)


def choose_method(me: Character, methods: list[Method], target: Character) -> Method:
    if len(methods) > 1 and me.heeds(WHICH_SKILL):
        me.opponent = target
        me.game.methods = methods
        me.game.decide(WHICH_SKILL, me)
        method = me.game.method
    else:
        method = me.best_reaching(methods, target.zone)
    assert method is not None
    return method
