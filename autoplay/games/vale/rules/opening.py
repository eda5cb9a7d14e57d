"""Rolling characters, and surprise (Shadow Vale, "Attributes" and "Surprise Checks").

Ours: the dice and skill points for a character, and that the surprised lose a round's attack.
"""

# Compiled by mypyc.

from mypy_extensions import i64

from autoplay.engine.actors import PARTY, STANDING
from autoplay.engine.dice import uniform_die
from autoplay.games.vale.rules.checks import attempt
from autoplay.games.vale.state.character import Character
from autoplay.games.vale.state.dice import roll_sum
from autoplay.games.vale.state.effects import MORTAL_GUISE
from autoplay.games.vale.state.sheet import INFERNAL, ROLLED


def roll_character(me: Character) -> None:
    """Rolls what the sheet leaves to chance, from a stream that shifts no later roll."""
    sheet, rules, dice = me.sheet, me.rules, me.game.dice
    if me.ready:
        return
    me.ready = me.adventure.in_adventure and me.side == PARTY
    if sheet.health == ROLLED:
        me.max_health = rules.base_health + roll_sum(dice, rules.health_dice, me.fiction_rng)
        me.health = me.max_health - sheet.damage
    if sheet.numen == ROLLED:
        if sheet.kind == INFERNAL:
            me.own_numen = me.max_health // rules.infernal_divisor
        else:
            me.own_numen = dice.roll(rules.starting_numen, me.fiction_rng)
    if sheet.rolls_skills:
        _spend_skill_points(me)
    for kind in sheet.injuries:
        me.effects.add_injury(kind)
    if sheet.disguised:
        me.effects.present = True
        me.effects.shape, me.effects.shape_power = MORTAL_GUISE, me.own_numen
    me.refresh()
    if me.game.log is not None and (sheet.health == ROLLED or sheet.rolls_skills):
        me.game.announce("Characters")
        me.game.log_event("rolled", me, None, me.max_health, _summary(me))


def _spend_skill_points(me: Character) -> None:
    """Each point goes to any skill that has room for it."""
    highest, points = me.rules.highest_starting_rank, me.rules.skill_points
    while points > 0:
        room = [skill for skill in range(len(me.ranks)) if me.ranks[skill] < highest]
        if not room:
            return
        chosen: i64 = room[me.game.dice.roll(uniform_die(len(room)), me.fiction_rng)]
        me.ranks[chosen] += 1
        points -= 1


def _summary(me: Character) -> str:
    names = me.game.setup.skills
    skills = [f"{name} {me.ranks[skill]}" for skill, name in enumerate(names) if me.ranks[skill]]
    return ", ".join([f"NUMEN {me.own_numen}", *skills])


def check_surprise(me: Character) -> None:
    if me.status != STANDING:  # since an adventure's earlier fight
        return
    me.game.announce("Surprise")
    if not attempt(me, me.game.setup.surprise, 0):
        me.effects_to_change().stunned = 1
        me.game.log_event("surprised", me, None, 0)
