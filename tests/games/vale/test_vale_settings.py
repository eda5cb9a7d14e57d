"""Every setting changes play, and every kind of event gets told: none is a stub."""

from functools import cache
from hashlib import sha256

import pytest
from support import scenario
from vale_support import BOW, SWORD, document, line, who

import autoplay
from autoplay.games.vale.narration import SENTENCES
from autoplay.games.vale.settings import AdventureSettings
from autoplay.games.vale.system import SHADOW_VALE
from autoplay.simulation.matchup import Matchup

RUNS = 60
SKYMETAL, DARKMETAL = ({"material": metal} for metal in ("skymetal", "darkmetal"))
PARTY = [
    who("Ann", Fighting=3, weapon=SWORD | SKYMETAL, specialties="sword", shield="tower", numen=3),
    who("Cy", Sensing=4, weapon=BOW | DARKMETAL | {"ammo": 3}, numen=3, talismans=2, fate=3),
    who("Di", rolled=True, armor="light", elixirs=5, backpack=True, pack={"goods": 11}),
    who("Ed", elixirs=5, pack={"goods": 12}, equipment={"name": "cleats", "skill": "Fighting"}),
    who("Flo", armor="heavy", adamantite="cuirass", weapon=SWORD | {"material": "redmetal"}),
]
FOES = [
    who("Lord", kind="paragon", health=12, weapon=SWORD | SKYMETAL),
    who("Imp", kind="infernal", health=14, weapon=SWORD | DARKMETAL, armor="light"),
    who("Ogre", kind="monster", health=9, difficulty=8, weapon=BOW | {"poison": 1}, zone="C"),
    who("Rats", kind="animal", horde=True, count=4, health=3, difficulty=5),
    who("Gob", kind="mortal", count=3, health=9, weapon=SWORD, armor="light"),
    who("Guard", Fighting=3, weapon={"name": "rod", "immobilises": True}, shield="tower"),
    who("Wraith", kind="wraith", numen=2),
]
HAZARDS = [
    {"name": "pit", "zone": "B"},
    {"name": "embers", "zone": "A", "strikes": "every round", "warning": False, "spares": "foes"},
]
WORLD = line(
    "A", "B", "C", hazards=HAZARDS, obstacles=[{"between": ["B", "C"]}], blocked_sight=[["A", "B"]]
)

# Settings that only matter once another is on.
CONDITIONS, THRESHOLDS = {"paragon_conditions": True}, {"mortal_thresholds": True}
NEEDS = {
    "material_table": {"materials": True},
    "thresholds": THRESHOLDS,
    "hurt_lowers": THRESHOLDS,
    "dying_rounds": THRESHOLDS,
    "condition_bonus": CONDITIONS,
    "condition_rounds": CONDITIONS,
    "conditions_to_repel": CONDITIONS | {"conditions_to_repel": 1},
}
# A different value for each setting that is not a switch, a choice of words or a small step away.
OTHER_VALUES = {
    "extra_skills": ["Riding"],
    "starting_numen": [3],
    "highest_starting_rank": 1,
    "shields": {"tower": {"cover": 0}},
    "armor_table": {"light": {"absorbs": [2] * 6}},
    "carrying_slots": 20,
    "per_slot": {"goods": 2},
    "encumbered_skills": [],
    "backpack_slots": 0,
    "material_table": {"skymetal": {"weapon_cap": 0}},
    "injuries": [{"name": "bruise", "penalty": 1, "hinders": "Fighting", "days": 1}],
    "shape_enhances": [],
    "shape_hampers": ["Fighting"],
    "infernal_numen_divisor": 3,
    "horde_health_per_die": 3,
    "thresholds": {"injured": 2},
    "paragon_total": False,
    "close_range": 2,
    "modifiers": [{"name": "Edge", "bonus": 2, "action": "attack"}],
    "triggers": [{"name": "Quake", "repeat": "each round", "hit": {"everyone": 1}}],
}


class Restless(autoplay.Strategy):
    """Attacks half the time, goes for those known to be after it, and otherwise does anything."""

    extends = "random"

    def turn(self, choice):
        attacks = choice.options("attack")
        if choice.chance(2):
            return choice.pick(choice.options())
        if attacks and choice.chance(50):
            return choice.pick([each for each in attacks if each.target.attacking_me] or attacks)
        return None


def told(house):
    """Yields each run's events, so that a comparison can stop at the first difference."""
    written = document(PARTY, FOES, house={"round_limit": 8} | house, map=WORLD, surprised="party")
    game = Matchup.of(scenario(**written), Restless, Restless).new_game()
    game.log = []
    for run in range(RUNS):
        game.reset(1, run)
        while not game.over:
            game.advance()
        yield game.log


@cache
def baseline(*house):
    return list(told(dict(house)))


def other_value(name, value):
    words = SHADOW_VALE.settings.fixed_words()[name]
    if name in OTHER_VALUES:
        return OTHER_VALUES[name]
    if words:
        return next(word for word in words if word != value)
    return not value if isinstance(value, bool) else value + 1


BETWEEN_FIGHTS = AdventureSettings.model_fields.keys() - {"round_limit"}  # see tests/adventure


@pytest.mark.parametrize("name", sorted(SHADOW_VALE.settings.model_fields.keys() - BETWEEN_FIGHTS))
def test_each_setting_changes_what_happens(name):
    house = NEEDS.get(name, {})
    value = house.get(name, getattr(SHADOW_VALE.settings(), name))
    changed = told(house | {name: other_value(name, value)})
    assert any(new != old for new, old in zip(changed, baseline(*house.items()), strict=True))


# These need an objective, a latecomer or a scene that is no fight, and are tested with those.
TOLD_ELSEWHERE = {"arrive", "means to work", "succeeds", "fails", "opposed"}


def test_every_sentence_is_used_and_every_event_has_one():
    houses = [{}, *NEEDS.values(), {"psychic_cost": 1, "psychic_range": 0}]
    events = [event for house in houses for run in baseline(*house.items()) for event in run]
    events += [event for run in told({"modifiers": OTHER_VALUES["modifiers"]}) for event in run]
    assert {event.kind for event in events} == SENTENCES.keys() - TOLD_ELSEWHERE
    assert all(SHADOW_VALE.narrate(event).strip() for event in events)


def test_the_runs_are_pinned():
    """CI runs this both compiled and interpreted."""
    assert sha256(repr(baseline()).encode()).hexdigest()[:16] == "98eb937227e84e51"
