"""What a Fate party carries from scene to scene, and when each edition clears it."""

import re

import pytest
from trips import REST, SCENARIO, SESSION, Trip, fight

from autoplay.engine.actors import TAKEN_OUT
from autoplay.engine.game import FAILED, GOING, OUT_OF_TIME
from autoplay.games.fate.rules.consequences import take_consequence, wounds
from autoplay.games.fate.rules.harm import concede
from autoplay.games.fate.state.durability import stress_taken
from autoplay.games.fate.state.sheet import MENTAL, PHYSICAL

MILD, MODERATE, SEVERE, EXTREME = range(4)  # the slots' places
ANN, BO = {"name": "Ann"}, {"name": "Bo"}
F, ARC = fight(), {"end": "arc"}
MEDIC = {"name": "Medic", "skill": "Lore", "action": "overcome", "bonus": 2}
CRAFTS = {"house_rules": {"treatment_skills": {"physical": "Crafts"}}}


def trip(*scenes, party=(ANN, BO), **document):
    return Trip(*scenes, party=list(party), **document)


def wounded(slot, *scenes, harm=PHYSICAL, **document):
    """Ann takes the consequence in a first fight, which is not yet over."""
    walk = trip(F, *scenes, **document)
    take_consequence(walk["Ann"], slot, harm)
    return walk


def fights_begun_with_it(slot, *scenes, rules):
    """Bo is so good a healer that every recovery roll succeeds."""
    skill = {"fate-condensed": "Academics", "fate-accelerated": "Clever"}.get(rules, "Lore")
    skill = "Physik" if rules.startswith("dungeon") else skill
    walk = wounded(slot, *scenes, rules=rules, party=[ANN, BO | {"skills": {skill: 10}}])
    count = 0
    while walk.win() and not walk.game.over:
        count += bool(walk["Ann"].taken)
    return count


CAMPAIGN = [F, REST, F, F, F, SESSION, F, F, F, SESSION, F, SCENARIO, F, SCENARIO, F, ARC, F]


@pytest.mark.parametrize(
    ("rules", "slot", "fights"),
    [
        # The rest comes two scenes into a session, and one fight after the wound.
        ("fate-core", MILD, 2),  # one whole scene after the roll
        ("fate-core", MODERATE, 6),  # until two scenes into the next session
        ("fate-core", SEVERE, 9),  # to the end of the next scenario
        ("fate-core", EXTREME, 10),
        ("dying-sun", MODERATE, 6),
        ("fate-condensed", MILD, 2),
        ("fate-condensed", MODERATE, 6),
        ("fate-condensed", SEVERE, 10),  # to a major milestone
        ("fate-accelerated", MILD, 0),
        ("fate-accelerated", MODERATE, 7),  # to the end of the next session
        ("fate-accelerated", SEVERE, 8),
        ("dungeon-of-fate", MILD, 0),
        ("dungeon-of-fate", MODERATE, 1),  # gone with the roll
        ("dungeon-of-fate", SEVERE, 4),
        ("dungeon-of-fate-stressless", SEVERE, 4),
    ],
)
def test_each_edition_clears_a_consequence_in_its_own_time(rules, slot, fights):
    assert fights_begun_with_it(slot, *CAMPAIGN, rules=rules) == fights


def test_without_a_rest_core_starts_no_recovery():
    assert fights_begun_with_it(MILD, F, SESSION, F, SESSION, F, rules="fate-core") == 3


@pytest.mark.parametrize("between", [[SESSION, REST], [REST, SESSION], [REST | SESSION]])
def test_treatment_between_sessions_takes_just_the_next_one(between):
    scenes = [*between, F, F, F, SESSION, F]
    assert fights_begun_with_it(MODERATE, *scenes, rules="fate-core") == 3


@pytest.mark.parametrize(("dice", "lasts"), [(1, True), (2, False)])
def test_c15_an_ally_treats_a_severe_consequence_against_six(dice, lasts):
    party = [ANN, BO | {"skills": {"Lore": 4}}]
    walk = wounded(SEVERE, REST, F, {"end": "scenario", "rest": False}, F, ARC, F, party=party)
    (attempt,) = [event for event in walk.win([dice]) if "mending" in event.kind]
    assert (attempt.actor, attempt.detail[-10:]) == ("Bo", "against +6")
    walk.win([])
    assert walk["Ann"].taken  # the next scenario has yet to pass
    walk.win([-4] * lasts)
    assert bool(walk["Ann"].taken) == lasts


@pytest.mark.parametrize(
    ("party", "harm", "rest", "document", "told"),
    [
        ([ANN | {"skills": {"Lore": 3}}, BO], PHYSICAL, True, {}, "Ann.*3 against .4"),
        ([ANN | {"skills": {"Lore": 1}}, BO], PHYSICAL, True, {}, "Bo.*0 against .2"),
        ([ANN, BO | {"skills": {"Lore": 3, "Empathy": 1}}], MENTAL, True, {}, "Bo.*1 against"),
        ([ANN, BO], PHYSICAL, {"healer": "Good"}, {}, "A healer.*3 against .2"),
        ([ANN, BO | {"stunts": [MEDIC]}], PHYSICAL, True, {}, "Bo.*2 against"),
        ([ANN, BO | {"skills": {"Crafts": 4}}], PHYSICAL, True, CRAFTS, "4 against"),
        ([ANN], PHYSICAL, True, {"house_rules": {"recovery": {"on_oneself": 1}}}, "against .3"),
    ],
)
def test_the_best_chance_makes_the_roll(party, harm, rest, document, told):
    walk = wounded(MILD, {"rest": rest}, F, harm=harm, party=party, **document)
    (detail,) = [event.detail for event in walk.win([0]) if "mending" in event.kind]
    assert re.search(told, detail)


@pytest.mark.parametrize("harm", [PHYSICAL, MENTAL])
@pytest.mark.parametrize("skill", ["Physik", "Presence"])
def test_dungeon_of_fate_treats_with_physik_or_presence(harm, skill):
    party = [ANN, BO | {"skills": {skill: 2}}]
    walk = wounded(MODERATE, REST, F, harm=harm, party=party, rules="dungeon-of-fate")
    walk.win([0])
    assert not walk["Ann"].taken


def test_each_fight_gets_its_share_of_the_fate_points_that_are_left():
    ann = ANN | {"aspects": list("ABCDEFGHIJ")}
    scenes, house = [F, F, F, SESSION, F], {"share_per_fight": "40%"}
    walk = trip(*scenes, party=[ann], rules="dungeon-of-fate", house_rules=house)
    brought = []
    while not walk.game.over:
        brought.append(walk["Ann"].fate_points)
        walk["Ann"].fate_points = 0
        walk.win()
    assert brought == [4, 4, 2, 4]


def healed(slots, dice, *, empathy=4, harm=PHYSICAL, stunt="Healing Hands", own=False):
    """Ann's slots after a rest. Each consequence that remains then fails its recovery roll."""
    gift = {"skills": {"Empathy": empathy}, "stunts": [stunt]}
    party = [ANN | gift, BO] if own else [ANN, BO | gift]
    walk = trip(F, REST, F, party=party, rules="dying-sun")
    for slot in slots:
        take_consequence(walk["Ann"], slot, harm)
    walk.win(dice)
    return sorted(wound.origin for wound in wounds(walk["Ann"]))


ONCE = {"name": "Salve", "treat": "Empathy", "per_scene": 1}


@pytest.mark.parametrize(
    ("slots", "dice", "more", "left"),
    [
        ([MODERATE], [0], {"empathy": 8}, []),  # +8 against +4 has style
        ([MODERATE], [0, -4], {}, [MILD]),  # a tie
        ([MODERATE], [-1, -4], {}, [MODERATE]),
        ([MODERATE], [1, -4], {"own": True}, [MODERATE]),  # +5 against +6
        ([MILD, MODERATE], [0, 0, -4], {}, [MILD]),  # the first frees the slot for the second
        ([MILD, SEVERE], [-4, 4, -4, -4], {"empathy": 5}, [MILD, MODERATE]),  # style, slot full
        ([MILD, MODERATE], [0, -4], {"stunt": ONCE}, [MODERATE]),
        ([MODERATE], [4], {"harm": MENTAL}, [MODERATE]),  # only the recovery roll
    ],
)
def test_healing_hands_eases_a_consequence_at_once_in_a_rest(slots, dice, more, left):
    assert healed(slots, dice, **more) == left


def test_an_eased_consequence_goes_on_recovering():
    healer = BO | {"skills": {"Empathy": 4, "Lore": 4}, "stunts": ["Healing Hands"]}
    walk = wounded(MODERATE, REST, F, REST, F, F, party=[ANN, healer], rules="dying-sun")
    walk.win([-1, 0])
    walk.win([0])
    assert [wound.origin for wound in wounds(walk["Ann"])] == [MILD]
    walk.win([])
    assert not walk["Ann"].taken


def test_a_carried_consequence_is_old_and_has_lost_its_free_invoke():
    walk = wounded(MODERATE, F, harm=MENTAL)
    walk.win()
    (wound,) = wounds(walk["Ann"])
    assert (wound.mental, wound.foe_invokes) == (True, 0)
    concede(walk["Ann"])
    assert walk["Ann"].payout == 1


@pytest.mark.parametrize(
    ("document", "after_a_fight"),
    [
        ({"rules": "fate-core"}, 0),
        ({"rules": "fate-accelerated"}, 0),
        ({"rules": "dungeon-of-fate"}, 1),
        ({"house_rules": {"stress_clears": "in a rest"}}, 1),
    ],
)
def test_stress_lasts_until_downtime_only_in_dungeon_of_fate(document, after_a_fight):
    walk = trip(F, F, SESSION, F, REST, F, **document)
    walk["Ann"].body.marked = 1
    marks = [walk.win() and stress_taken(walk["Ann"]) for _ in range(3)]
    assert marks == [after_a_fight, after_a_fight, 0]


def test_a_concession_pays_out_for_the_next_scene():
    walk = trip(fight(on_loss="next"), F, party=[ANN])
    take_consequence(walk["Ann"], MILD, PHYSICAL)
    concede(walk["Ann"])
    walk.play_out()
    assert (walk["Ann"].fate_points, walk["Ann"].standing) == (3 + 1 + 1, True)


@pytest.mark.parametrize(("rules", "pool"), [("fate-core", 2 + 1), ("dungeon-of-fate", 0)])
def test_a_foes_concession_joins_the_next_scenes_pool_only(rules, pool):
    walk = trip(F, F, F, rules=rules, house_rules={"concession_points": 1})
    concede(walk["Thug"])
    walk.win()
    assert walk.scene.foes.pool == pool
    walk.win()
    assert walk.scene.foes.pool == min(pool, 2)


@pytest.mark.parametrize(
    ("document", "pause", "points"),
    [
        ({}, REST, [5, 1]),
        ({"rules": "fate-accelerated"}, SESSION, [5, 3]),  # Accelerated's own example
        ({}, SESSION, [5, 3]),
        ({}, SCENARIO, [2, 3]),
        ({"house_rules": {"scenario_resets_points": False}}, SCENARIO, [5, 3]),
        ({"rules": "fate-condensed"}, SCENARIO, [5, 3]),
    ],
)
def test_refresh(document, pause, points):
    party = [ANN | {"refresh": 2, "fate_points": 5}, BO | {"fate_points": 1}]
    walk = trip(F, pause, F, party=party, **document)
    walk.win()
    assert [walk["Ann"].fate_points, walk["Bo"].fate_points] == points


def test_dungeon_of_fate_refreshes_to_the_number_of_aspects():
    ann = ANN | {"aspects": list("ABCD"), "fate_points": 1}
    walk = trip(F, SESSION, F, party=[ann], rules="dungeon-of-fate")
    walk.win()
    assert walk["Ann"].fate_points == 4


def test_a_stunt_comes_back_with_the_scene_or_the_session():
    stunts = [
        {"name": "Often", "bonus": 2, "per_scene": 1},
        {"name": "Twice", "bonus": 2, "per_session": 2, "per_scene": 1},
        {"name": "Once", "bonus": 2, "per_session": 1},
    ]
    dark = fight(modifiers=[{"name": "Dark", "bonus": -1}])
    walk = trip(dark, F, REST, dark, SESSION, F, party=[ANN | {"stunts": stunts}])
    left = []
    while not walk.game.over:
        own = [held for held in walk["Ann"].stunts if held.stunt.listed]
        left.append([held.uses_left for held in own])
        for held in own:
            held.uses_left = 0
        walk.win()
    assert left == [[1, 1, 1], [1, 1, 0], [1, 0, 0], [1, 1, 1]]


def test_an_ease_cancels_its_modifier_where_that_is_and_adds_nothing_elsewhere():
    ann = ANN | {"stunts": [{"name": "Night Eyes", "ignore": "Dark"}], "skills": {"Notice": 2}}
    dark = fight(modifiers=[{"name": "Dark", "bonus": -3, "action": "attack"}])
    walk = trip(F, dark, party=[ann, BO | {"skills": {"Notice": 1}}], compel_chance="never")
    for bos_total in (0, -3):
        events = walk.play(("Ann", "attack"), ("Bo", "attack"), dice=[0, 0, 0, 0])
        assert events.amounts("roll")[::2] == [0, bos_total]
        walk.win()


@pytest.mark.parametrize(
    ("when", "stands"),
    [("next scene", [True, True]), ("after a rest", [False, True]), ("never", [False, False])],
)
def test_when_the_fallen_return(when, stands):
    walk = trip(F, F, REST, F, fallen_return=when)
    walk["Ann"].leave(TAKEN_OUT)
    assert [walk.win() and walk["Ann"].standing for _ in stands] == stands
    assert walk.scene.foes.pool == 1 + stands[-1]


@pytest.mark.parametrize(("fallen", "ending"), [(False, GOING), (True, FAILED)])
def test_a_caster_comes_as_the_fight_left_her(fallen, ending):
    spell = {"spell": {"name": "Gust", "energy": "material", "base_cost": 20, "caster": "Ann"}}
    walk = wounded(MILD, spell, rules="fate-of-bayern", fallen_return="never")
    walk["Ann"].fate_points = 1
    if fallen:
        walk["Ann"].leave(TAKEN_OUT)
    walk.win()
    assert (walk["Ann"].fate_points, len(wounds(walk["Ann"]))) == (1, 1)
    walk.game.advance()
    assert walk.game.ending == ending


# Projects

MAP = {"name": "Map", "progress": 4, "difficulty": 0, "methods": ["Charts"]}
SCHOLAR = [ANN | {"skills": {"Charts": 10}}]
AGAIN = {"project": "Map"}


def work(walk, rounds):
    """Ann marks a box in each of these rounds, as she cannot fail, and then rests."""
    walk.script += [("Ann", "attempt")] * rounds + [("Ann", "rest")] * 3
    walk.play_out()
    walk.script.clear()


def test_progress_lasts_until_the_project_is_done_and_later_work_is_passed():
    walk = trip({"project": MAP}, F, AGAIN, AGAIN, fight("Last"), party=SCHOLAR)
    work(walk, 3)
    walk.win()
    assert walk.scene.marked == 3
    work(walk, 1)
    assert walk.title == "Last"


def test_a_project_unfinished_at_its_last_deadline_is_a_defeat():
    walk = trip({"project": MAP}, {"project": {"name": "Map", "deadline": 1}}, F, party=SCHOLAR)
    work(walk, 1)
    work(walk, 1)
    assert (walk.game.ending, walk.game.rounds) == (OUT_OF_TIME, 3 + 1)


def test_fading_power_costs_a_box_after_a_session_without_progress():
    fading = {"project": MAP | {"stunts": ["Fading Power"]}}
    walk = trip(fading, SESSION, AGAIN, SESSION, F, SESSION, AGAIN, party=SCHOLAR)
    work(walk, 3)
    assert walk.scene.marked == 3
    work(walk, 0)
    walk.win()
    assert walk.scene.marked == 1
