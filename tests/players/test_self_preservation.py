"""The shipped tables fall back, cover their friends, and waste no point on a lost roll."""

import polars as pl
import pytest
from support import events_of, scenario

import autoplay
from autoplay.engine.dice import ScriptedDice
from autoplay.simulation.matchup import Matchup

FORK = {"links": [["Hall", "Porch"]]}
KNIGHT = {"name": "Knight", "skills": {"Fight": 5, "Athletics": 4}}
OGRE = {"name": "Ogre", "tier": "main", "skills": {"Fight": 4, "Physique": 5}}


@pytest.mark.parametrize(
    ("hurt", "trapped", "leaves"), [(True, False, True), (False, False, False), (True, True, False)]
)
def test_a_badly_hurt_archer_falls_back_unless_into_a_hazard(hurt, trapped, leaves):
    archer = {"name": "Archer", "skills": {"Shoot": 4, "Notice": 4}}
    start = {"characters": {"Archer": {"consequences": [4] * hurt}}}
    pit = {"name": "Pit", "rating": 2, "zone": "Porch"}
    scene = scenario(
        party=[archer, KNIGHT], foes=[OGRE], map=FORK, hazards=[pit] * trapped, from_here=start
    )
    moves = events_of(scene).filter(kind="move", actor="Archer", round=1)
    assert moves.is_empty() != leaves


@pytest.mark.parametrize("busy", [True, False])
def test_a_knight_steps_in_for_a_friend_who_is_at_a_task(busy):
    thief = {"name": "Thief", "skills": {"Burglary": 4, "Athletics": 1}}
    lock = {"name": "the lock", "skill": "Burglary", "difficulty": 4}
    goal = {"objective": {"tasks": [lock]}} if busy else {}
    ogre = OGRE | {"skills": {"Fight": 4, "Notice": 4}}
    scene = scenario(party=[thief, KNIGHT], foes=[ogre], **goal)
    events = autoplay.stress(scene, party="balanced", foes="plain", runs=5, events=True).events
    assert events.filter(kind="intervene", round=1).is_empty() != busy


def test_an_outclassed_fighter_guards_once_it_has_set_up_twice():
    turns = events_of("dragons-hoard").filter(actor="Ser Aldous", kind="full defense")
    assert turns.height > 10
    assert turns["round"].min() > 2


@pytest.mark.parametrize(("boosts", "pays"), [(0, True), (2, False)])
def test_no_point_is_paid_to_stay_up_against_free_invokes_in_plain_sight(boosts, pays):
    """The hit is 1 shift, which fells the guard. A boost would undo its one invoke."""
    hero = {"name": "Hero", "skills": {"Fight": 3, "Notice": 1}, "fate_points": 0}
    guard = {"name": "Guard", "tier": "supporting", "skills": {"Fight": 2}, "aspects": ["Wary"]}
    guard |= {"stress": [], "consequences": []}
    rules = {"compel_chance": "0%", "advantages": 0, "aspect_fit": "100%"}
    game = Matchup.of(
        scenario(party=[hero], foes=[guard], house_rules=rules), "just-attack"
    ).new_game()
    game.log = []
    game.reset(1, 0)
    game.actors[0].boost.grant(0, boosts)
    game.dice = ScriptedDice([0] * 20)
    while not game.over and (game.rounds < 1 or game.actors[0].actions_left):
        game.advance()
    assert any(event.kind == "invoke" and event.actor == "Guard" for event in game.log) == pays


@pytest.mark.parametrize(("hero_rank", "flees"), [(8, True), (0, False)])
def test_the_last_of_a_mob_flees_only_if_its_side_is_not_winning(hero_rank, flees):
    hero = {"name": "Hero", "skills": {"Fight": hero_rank, "Athletics": hero_rank}}
    mob = {"name": "Gang", "nameless": "average", "count": 3, "skills": {"Fight": 1, "Notice": 1}}
    start = {"characters": {"Gang": {"members": 1}}}
    events = events_of(scenario(party=[hero], foes=[OGRE, mob], from_here=start))
    assert events.filter(kind="flee", round=1).is_empty() != flees


@pytest.mark.parametrize("is_the_quarry", [True, False])
def test_an_expert_quarry_sends_its_guard_ahead(is_the_quarry):
    sword = {"skills": {"Fighting": 2}, "weapon": {"name": "sword", "bonus": 2}, "health": 25}
    bow = {"name": "bow", "ranged": True, "ammo": 20, "bonus": 2}
    scene = scenario(
        rules="shadow-vale",
        party=[sword | {"name": "Hero", "zone": "Gate", "weapon": bow, "skills": {"Sensing": 4}}],
        foes=[sword | {"name": name, "zone": "Hall"} for name in ("Chief", "Guard")],
        map={"links": [["Gate", "Yard"], ["Yard", "Hall"]]},
        objective={"take_out": "Chief" if is_the_quarry else "Guard"},
    )
    events = autoplay.stress(scene, party="balanced", foes="expert", runs=5, events=True).events
    moves = events.filter(kind="move", actor="Chief", round=1)
    assert moves.is_empty() == is_the_quarry


def test_poison_that_is_shrugged_off_is_told_as_such():
    hero = {"name": "Hero", "health": 60, "numen": 2, "skills": {"Fighting": 0}}
    fangs = {"name": "fangs", "poison": 1}
    viper = {"name": "Viper", "health": 60, "skills": {"Fighting": 6}, "weapon": fangs}
    events = events_of(scenario(rules="shadow-vale", party=[hero], foes=[viper]), runs=5)
    shrugged = pl.col("kind").eq("shrug").cum_sum().over("run") > 0
    later = set(events.filter(shrugged)["kind"])
    assert "poison shrugged" in later
    assert "poisoned" not in later
