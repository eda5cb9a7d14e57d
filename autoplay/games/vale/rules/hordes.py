"""A horde deals dice for its HEALTH, with no roll to hit (Shadow Vale, "Otherworlders").

Ours: the HEALTH for each die, and how the dice are shared where the players do not say.
"""

# Compiled by mypyc.

from typing import Final, final

from mypy_extensions import i64

from autoplay.engine.actors import STANDING
from autoplay.engine.decisions import Action, Decision
from autoplay.engine.dice import uniform_die
from autoplay.engine.vocabulary import CHARACTER
from autoplay.games.vale.rules.actions import OnSelf
from autoplay.games.vale.rules.hits import strike
from autoplay.games.vale.state.character import Character
from autoplay.games.vale.state.dice import TENTHS_A_DIE
from autoplay.games.vale.state.intent import SWARMING

SWARM: Final = "swarm"


def horde_dice(me: Character) -> i64:
    per_die = me.rules.horde_health_per_die
    return (me.health + per_die - 1) // per_die


def _victims(me: Character) -> list[Character]:
    return [
        enemy
        for enemy in me.enemy.members
        if enemy.status == STANDING and enemy.zone == me.zone and not enemy.sheet.incorporeal
    ]


def count_swarm_dice(me: Character) -> None:
    """Its dice are counted before any of the round's damage."""
    if _victims(me):
        me.swarm_dice = horde_dice(me)
        me.schedule(SWARMING)


def swarm(me: Character) -> None:
    """Each victim's dice make one hit."""
    game, victims, dice = me.game, _victims(me), me.swarm_dice
    me.swarm_dice = 0
    game.log_event("swarm", me, None, dice)
    if me.rules.horde_on_healthiest or dice % len(victims):
        # Ties go round from a victim drawn by lot, so that being listed first costs nothing.
        start = game.dice.roll(uniform_die(len(victims)), me.fiction_rng)
        victims = victims[start:] + victims[:start]
    game.division = division = Division(me, victims, dice)
    speaker = _speaker(victims)
    while division.dice > 0:
        if speaker is None or game.decide(SWARMED, speaker).action.idle:
            division.give(division.next_by_rule())
    game.division = None
    for place, victim in enumerate(victims):
        if division.shares[place]:
            strike(me, me.weapon(), division.shares[place], victim)


def _speaker(victims: list[Character]) -> Character | None:
    """The first-listed player's character among them, if there is anything to divide."""
    speaker: Character | None = None
    for each in victims:
        if each.sheet.player and (speaker is None or each.index < speaker.index):
            speaker = each
    return speaker if len(victims) > 1 else None


@final
class Division:
    """A horde's dice, as they are shared out."""

    def __init__(self, horde: Character, victims: list[Character], dice: i64) -> None:
        self.horde: Final = horde
        self.victims: Final = victims
        self.shares: Final = [0] * len(victims)
        self.dice = dice  # yet to be given

    def give(self, victim: Character) -> None:
        self.shares[self.victims.index(victim)] += 1
        self.dice -= 1

    def share_of(self, victim: Character) -> i64:
        return self.shares[self.victims.index(victim)] if victim in self.victims else 0

    def health_left(self, victim: Character) -> i64:
        """In tenths, if each of its dice so far rolls its mean."""
        return 10 * victim.health - TENTHS_A_DIE * self.share_of(victim)

    def next_by_rule(self) -> Character:
        if self.horde.rules.horde_on_healthiest:
            return max(self.victims, key=self.health_left)
        return self.victims[self.shares.index(min(self.shares))]


class GiveDie(Action[Character, Character]):
    name = "give die"
    about = "Have this one of its victims take the next die."
    aims_at = CHARACTER

    def targets(self, me: Character) -> list[Character]:
        return me.team.members

    def allows(self, me: Character, target: Character) -> bool:
        return me.game.division is not None and target in me.game.division.victims

    def perform(self, me: Character, target: Character) -> None:
        assert me.game.division is not None
        me.game.division.give(target)
        me.game.log_event("takes die", me, target, 0)


class ShareByRule(OnSelf):
    name = "share"
    about = "Let it go where `horde_damage_goes` says."
    idle = True


SWARMED: Final = Decision(
    "swarmed",
    "The players divide a horde's damage, a die at a time. The first-listed victim speaks for all.",
    [GiveDie()],
    [ShareByRule()],
    (SWARM,),
)
