"""Recovery rolls: one for each consequence in each rest, by whoever has the best chance."""

from mypy_extensions import i64

from autoplay.systems.fate.journey.rules.traveller import Traveller
from autoplay.systems.fate.journey.state.terms import Pause, Terms
from autoplay.systems.fate.state.aspects import Aspect
from autoplay.systems.fate.state.character import Character
from autoplay.systems.fate.state.roll import OVERCOME
from autoplay.systems.fate.state.sheet import HOPELESS, MENTAL, PHYSICAL


def _skill_at(healer: Character, wound: Aspect, terms: Terms) -> i64:
    """With the stunts that always apply. One that treats lends its skill to physical harm."""
    skills = list(terms.treatments[MENTAL if wound.mental else PHYSICAL])
    for power in healer.powers:
        if power.stunt.treat is not None and not wound.mental:
            skills.append(power.stunt.treat)
    best: i64 = HOPELESS
    for skill in skills:
        best = max(best, healer.promise(OVERCOME, skill, None))
    return best


def treat(
    patient: Traveller, wound: Aspect, party: list[Traveller], pause: Pause, terms: Terms
) -> bool:
    """Whether recovery begins. A tie is enough, as on any overcome."""
    me, game = patient.me, patient.me.game
    healer: Character | None = None
    rank: i64 = HOPELESS if pause.healer is None else pause.healer
    handicap: i64 = 0
    for each in party:
        skill = _skill_at(each.me, wound, terms)
        harder = terms.on_oneself if each is patient else i64(0)
        if not each.fallen and skill > HOPELESS and skill - harder > rank - handicap:
            healer, rank, handicap = each.me, skill, harder
    if rank == HOPELESS:
        return False
    difficulty = patient.clocks[wound.origin].cure.difficulty + handicap
    total = rank + game.dice.roll(game.rules.die, me.luck)
    if game.log is not None:
        who = "A healer" if healer is None else healer.name
        attempt = f"{who} treats {wound.describe()}: {int(total):+d} against {int(difficulty):+d}"
        game.tell("mending" if total >= difficulty else "not mending", healer, me, total, attempt)
    return total >= difficulty
