"""Every setting changes play, and every kind of event gets told: none is a stub."""

from functools import cache

import pytest
from fate_support import line, who
from support import scenario

import autoplay
from autoplay.systems.fate.system import FATE
from autoplay.systems.fate.words.narration import SENTENCES

RUNS = 60
MELEE = {
    "aspects": ["Smoke", {"name": "Trapdoor", "hidden": True}],
    "harm": "both",
    "surprised": "foes",
    "map": line("A", "B", "C", "D", obstacles=[{"between": ["C", "D"], "difficulty": 1}]),
    "objective": {"tasks": [{"name": "Ward", "skill": "Lore", "difficulty": 3}], "hold_out": 9},
    "party": [
        who("Ann", Fight=4, Physique=5, Notice=2, aspects=["Bold", "Loud"], weapon=2),
        who("Cy", Shoot=3, Resources=4, Lore=3, Fight=1, aspects=["Sly"], zone_attack=True),
        who("Di", Provoke=3, Fight=1, Notice=1, aspects=["Cold"], weapon=1, stress=[1]),
    ],
    "foes": [
        who("Boss", Fight=6, Notice=3, aspects=["Vain"], tier="main", armor=1, actions=2, weapon=3),
        who("Aide", Provoke=2, Lore=3, aspects=["Weak"], zone="B", arrives=2),
        who("Left", Fight=2, nameless="fair", count=4),
        who("Right", Fight=2, nameless="fair", count=1),
    ],
}
BUSY = {"compel_chance": "40%", "round_limit": 10, "aspect_fit": "60%"}

# A different value for each setting that is neither a switch, a choice of words nor a number.
OTHER_VALUES = {
    "aspect_fit": "10%",
    "compel_chance": "5%",
    "attacks": {"Shoot": {"defended_by": ["Fight"]}},
    "advantage_defenses": ["Fight"],
    "slow_skills": [],
    "order_skills": {"physical": ["Fight"]},
    "sprint_skills": ["Fight"],
    "block_skills": ["Lore"],
    "stress_skills": {"physical": ["Fight"]},
    "stress_boxes": [[1]],
    "consequences": [2, 4],
    "consequence_grades": [4, 6],
    "nameless_stress": {"fair": [1, 2]},
    "round_limit": 3,
    "sprint_zones": 1,
    "extreme_consequence": 0,
}
# What must be so, in the settings or the scene, for a setting to matter.
NEEDS = {"ratings_cover": {"harm": "mental"}}
ELSEWHERE = {("ratings_cover", "all")}  # needs a conflict of both harms: see the test below
NAMES_ONLY = {"skills", "extra_skills"}  # these decide what loads, and are tested with the files


class Busy(autoplay.Strategy):
    """Tries everything, but seldom gives up."""

    extends = "random"

    def decide(self, choice):
        if choice.chance(3):
            return choice.pick(choice.options())
        if choice.kind == "turn" and choice.options("attack") and choice.chance(30):
            return choice.pick(choice.options("attack"))
        return None


def changes():
    for name, field in FATE.settings.model_fields.items():
        default = getattr(FATE.settings(), name)
        if name in OTHER_VALUES:
            yield name, OTHER_VALUES[name]
        elif field.annotation is bool:
            yield name, not default
        elif words := FATE.settings.fixed_words()[name]:
            yield from ((name, w) for w in words if w != default and (name, w) not in ELSEWHERE)
        elif name not in NAMES_ONLY:
            yield name, default + 1


def stories(changed):
    scene = {key: changed[key] for key in changed.keys() & FATE.scene.model_fields}
    house_rules = {key: changed[key] for key in changed.keys() - scene.keys()}
    fight = scenario(**MELEE | scene, house_rules=BUSY | house_rules)
    model = autoplay.SceneModel(fight, Busy, Busy, events=True)
    for run in range(RUNS):
        model.reset(run)
        while model.running:
            model.play_round()
            model.running = not model.game.over
        yield model.events


@cache
def usual(name):
    return list(stories(NEEDS.get(name, {})))


@pytest.mark.parametrize(("name", "value"), changes(), ids=str)
def test_a_setting_changes_play(name, value):
    before = usual(name if name in NEEDS else "")
    after = stories(NEEDS.get(name, {}) | {name: value})
    assert any(one != other for one, other in zip(before, after, strict=True))


def test_ratings_can_cover_both_harms():
    assert list(stories({"ratings_cover": "all"})) != usual("")


def test_every_sentence_is_told():
    told = {event.kind for name in {"", *NEEDS} for story in usual(name) for event in story}
    paid_at_once = {e.kind for story in stories({"hostile_payout": "at once"}) for e in story}
    assert told | paid_at_once >= set(SENTENCES) - {"static"}
