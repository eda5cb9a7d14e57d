"""Whose side time is on while the two sides stand apart. The estimate is ours."""

# Compiled by mypyc.

from typing import Final

from mypy_extensions import i64

from autoplay.engine.actors import FOES, PARTY
from autoplay.engine.objective import NO_LIMIT
from autoplay.games.vale.facts.appraisal import Appraisal
from autoplay.games.vale.state.intent import SHOOT

CLOCK: Final = 3.0  # the damage, for each of the party, that a round off the clock is as good as


def _firepower(appraisal: Appraisal, side: i64) -> float:
    """The damage that its shots deal in a round, from where all stand."""
    total = 0.0
    for archer in appraisal.standing[side]:
        if archer.character.loaded():
            best = 0.0
            for target in appraisal.standing[1 - side]:
                best = max(best, archer.on(target).mean(SHOOT, 0))
            total += best / float(archer.character.sheet.pace)
    return total


def waiting_gain(appraisal: Appraisal) -> float:
    """The party's, in a round. What one side gains the other loses, so they never both wait."""
    if _in_contact(appraisal):
        return 0.0
    gain = _firepower(appraisal, PARTY) - _firepower(appraisal, FOES)
    game = appraisal.game
    objective = game.setup.objective
    clock = CLOCK * float(len(appraisal.standing[PARTY]))
    if (objective.given and not objective.take_out) or objective.rounds_to_last(game) < NO_LIMIT:
        return gain + clock
    return gain - clock if objective.rounds_to_deadline(game) < NO_LIMIT else gain


def _in_contact(appraisal: Appraisal) -> bool:
    for hero in appraisal.standing[PARTY]:
        for foe in appraisal.standing[FOES]:
            if hero.character.route_to(foe.character.zone).distance <= 1:
                return True
    return False
