"""Triggers, in both games. Unscripted characters at a `Table` only wait."""

import pytest
import tomlkit
from scripted import GAMES, ROAD, duel, fighter, frail, solved, stories
from support import Table, scenario

import autoplay
from autoplay.engine.actors import ABSENT, CONCEDED, FLED, TAKEN_OUT
from autoplay.engine.errors import InputError
from autoplay.games.fate.facts.appraisal import danger
from autoplay.scenario.loading import shipped_scenarios

both = pytest.mark.parametrize("rules", GAMES)


def after(rounds, document):
    table = Table(**document)
    for _ in range(rounds):
        if not table.game.over:
            table.finish_round()
    assert table.game.audit() == []
    return table


def trigger(when=None, name="T", **effects):
    return {"name": name, **({"when": when} if when else {}), **effects}


def fired(table):
    return {name: times for _, name, times, _ in table.game.take_ability_counts()}


def test_a_countdown_gives_the_odds_that_arithmetic_does():
    # Eight Fate dice come to 0 in 1107 of 6561 ways, so an even attack hits in 2727.
    hit = 2727 / 6561
    clock = trigger(countdown=2, repeat="each exchange", ends="loss")
    scene = {"party": [frail("Ann", 1)], "foes": [frail("Ogre")], "triggers": clock}
    assert solved(scene).win == pytest.approx(hit + (1 - hit) ** 2 * hit)


@both
def test_chance_is_rolled_once(rules):
    scene = duel(rules, triggers=[trigger("round == 1", chance="30%", ends="win")])
    scene["triggers"].append(trigger("round == 1", "Else", ends="loss"))
    assert solved(scene).win == pytest.approx(0.3)


@both
@pytest.mark.parametrize(
    ("keys", "times"),
    [
        ({"when": "round >= 2"}, 1),
        ({"when": "round >= 2", "repeat": "each time"}, 1),
        ({"when": "round == 1 or round == 3", "repeat": "each time"}, 2),
        ({"when": "round", "repeat": "each time"}, 4),
        ({"when": "round >= 2", "repeat": "each round"}, 3),
        ({"when": "round > 9"}, 0),
        ({"when": "round >= 2", "for_each": "everyone"}, 2),
    ],
)
def test_how_often_it_fires(rules, keys, times):
    assert fired(after(4, duel(rules, triggers=trigger(heal={"Ann": 1}, **keys)))) == {"T": times}


@both
def test_reinforcements_come_as_the_last_foe_falls(rules):
    foes = [fighter(rules, "Old Ogre"), fighter(rules, "Imp", count=2, arrives="old ogre falls")]
    table = after(2, duel(rules, foes=foes, triggers=trigger("round == 2", hit={"Old Ogre": 99})))
    assert table["Old Ogre"].status == TAKEN_OUT
    assert table["Imp 1"].standing and table["Imp 2"].standing and not table.game.over


@both
def test_a_fight_does_not_wait_for_those_whom_nothing_calls(rules):
    foes = [fighter(rules, "Ogre"), fighter(rules, "Imp", arrives="Ann falls")]
    table = after(2, duel(rules, foes=foes, triggers=trigger("round == 2", flee="Ogre")))
    assert (table.ending, table["Ogre"].status, table["Imp"].status) == (
        "foes beaten",
        FLED,
        ABSENT,
    )


@both
def test_a_change_comes_and_goes_and_a_reset_undoes_it(rules):
    skill = "Fighting" if rules == "shadow-vale" else "Fight"
    triggers = [
        trigger(
            "round == 2 or round == 4", repeat="each time", change={"Ogre": {"skills": {skill: 5}}}
        ),
        trigger("round == 3", "U", change={"Ogre": {"skills": {skill: 1}}}),
    ]
    table, ranks = Table(**duel(rules, triggers=triggers)), []
    for _ in range(4):
        table.finish_round()
        ranks.append(table["Ogre"].skill_named(skill.lower()))
    table.game.reset(1, 1)
    assert [*ranks, table["Ogre"].skill_named(skill.lower())] == [2, 5, 1, 5, 2]


@both
def test_a_sheet_changed_at_once_plays_as_if_written_so(rules):
    if rules == "shadow-vale":
        new = {"skills": {"Fighting": 3}, "weapon": {"name": "axe", "bonus": 2}, "armor": "light"}
    else:
        new = {"skills": {"Fight": 3}, "weapon": 1, "armor": 1, "actions": 2}
        new["stunts"] = [{"name": "Rage", "bonus": 1, "action": "attack"}]
    changed = duel(rules, triggers=trigger("round == 1", change={"Ogre": new}))

    def rolls(document):
        told = stories(document, "balanced", "game-master")
        return [[event for event in run if event.kind in ("roll", "hit")] for run in told]

    assert rolls(changed) == rolls(duel(rules, foes=[fighter(rules, "Ogre", **new)]))
    assert rolls(changed) != rolls(duel(rules))


def test_a_gained_stunt_waits_for_its_trigger():
    rage = {"Ogre": {"stunts": {"name": "Rage", "bonus": 1}}}
    runs = stories(duel("fate-core", triggers=trigger("round == 3", change=rage)))
    assert min(event.round for run in runs for event in run if event.kind == "stunt") == 3


def test_danger_follows_a_change():
    table = after(
        1, duel("fate-core", triggers=trigger("round == 2", change={"Ogre": {"armor": 2}}))
    )
    before = danger(table["Ann"])
    table.finish_round()
    armored = Table(**duel("fate-core", foes=[fighter("fate-core", "Ogre", armor=2)]))
    assert before > danger(table["Ann"]) == danger(armored["Ann"])


@both
def test_an_obstacle_comes_and_goes(rules):
    gate = ROAD | {"obstacles": {"name": "Gate", "between": ["West", "Middle"]}}
    triggers = [trigger("round == 2", add="gate"), trigger("round == 3", "U", remove="gate")]
    table, barred = Table(**duel(rules, map=gate, triggers=triggers)), []
    for _ in range(3):
        table.finish_round()
        barred.append(table["Ann"].route_to(1).obstacle == 0)
    assert barred == [False, True, False]


@both
def test_a_hazard_strikes_only_while_it_is_there(rules):
    if rules == "shadow-vale":
        fire = {"name": "Fire", "strikes": "every round", "warning": False, "dice": 0, "bonus": 1}
        keys = {"map": {"hazards": fire}}
    else:
        keys = {"hazards": {"name": "Fire", "rating": -2}}
    triggers = [trigger("round == 2", add="Fire"), trigger("round == 4", "U", remove="Fire")]
    log = after(5, duel(rules, triggers=triggers, **keys)).game.log
    assert {event.round for event in log if event.kind in ("attack", "hazard")} == {2, 3}


def test_an_aspect_brings_its_free_invokes_and_takes_them_away():
    fire = {"name": "Fire", "foe_invokes": 2}
    triggers = [trigger("round == 2", add_aspect=fire), trigger("round == 3", "U", remove="Fire")]
    table, seen = Table(**duel("fate-core", aspects=["Fog"], triggers=triggers)), []
    for _ in range(3):
        table.finish_round()
        seen.append(
            ([each.name for each in table.game.scene_aspects.all], table.game.invokes_around(1))
        )
    assert seen == [(["Fog"], 0), (["Fog", "Fire"], 2), (["Fog"], 0)]


@both
def test_one_trigger_ticks_another(rules):
    triggers = [
        trigger(name="Doom", countdown=6, ends="loss"),
        trigger(repeat="each round", tick={"Doom": "round"}),
        trigger("Doom.left <= 3", "Half", move={"Ogre": "East"}),
        trigger('Ogre.zone == "east" and Half.fired', "There", concede="Imp"),
    ]
    foes = [fighter(rules, "Ogre"), fighter(rules, "Imp")]
    table = after(9, duel(rules, map=ROAD, foes=foes, triggers=triggers))
    assert (table.ending, table.game.rounds) == ("out of time", 3)  # 1 + 2 + 3 boxes
    assert table["Imp"].status == CONCEDED


def test_healing_and_points():
    gift = trigger("round == 1", heal={"Ann": 1}, fate_points={"party": "round + 1"})
    ann = fighter("fate-core", "Ann", fate_points=0, hurt={"stress": [1, 2]})
    table = after(1, duel("fate-core", party=[ann], triggers=gift))
    assert (table.fact("Ann", "stress"), table["Ann"].fate_points) == (1, 2)
    triggers = [
        trigger("round == 1", hit={"Ogre": 3}),
        trigger("round == 2", "U", heal={"Ogre": 2}),
    ]
    assert after(2, duel("shadow-vale", triggers=triggers))["Ogre"].health == 11


@both
def test_a_loop_is_stopped(rules):
    triggers = [
        trigger("Rock.present", "Off", repeat="each time", remove="Rock"),
        trigger("not Rock.present", "On", repeat="each time", add="Rock"),
    ]
    with pytest.raises(InputError, match='without end: "Off", "On"'):
        after(1, duel(rules, scenery={"name": "Rock", "weapon": 1}, triggers=triggers))


@both
def test_scenery_serves_once(rules):
    rock = {"name": "Rock", "weapon": 20, "used_by": "party"}
    runs = list(stories(duel(rules, scenery=rock)))
    uses = [[event.actor for event in run if event.kind == "scenery"] for run in runs]
    assert ["Ann"] in uses and all(each in ([], ["Ann"]) for each in uses)
    assert any(event.kind == "hit" and event.amount >= 20 for run in runs for event in run)


@both
def test_a_rules_file_holds_triggers_and_set_reaches_both_kinds(rules, tmp_path):
    path = tmp_path / "morale.toml"
    path.write_text(
        '[[triggers]]\nname = "Morale"\nfor_each = "foes"\nwhen = "round > 9"\nflee = "me"'
    )
    document = duel(rules, triggers=[trigger("round > 9", ends="loss")])
    (tmp_path / "scene.toml").write_text(tomlkit.dumps(document))
    for edit, wins in [("triggers.Morale.when", 1), ("triggers.T.when", 0)]:
        scene = autoplay.load(tmp_path / "scene.toml", rules=path, set={edit: "round == 1"})
        assert autoplay.solve(scene, party="plain", foes="plain").win == wins


@both
@pytest.mark.parametrize(
    ("keys", "complaint"),
    [
        ({"when": "Ogre falls"}, "does nothing"),
        ({"ends": "win"}, "say when it fires"),
        ({"when": "Oger.out", "ends": "win"}, 'Did you mean "ogre.out"'),
        ({"when": "Ogre", "ends": "win"}, "ogre falls"),
        ({"when": "me.out", "ends": "win"}, "for_each"),
        ({"when": "chance(5)", "ends": "win"}, "in place of chance"),
        ({"when": 'Ann.zone == "Moon"', "ends": "win"}, "unknown zone"),
        ({"when": "true", "flee": "Oger"}, 'Did you mean "Ogre"'),
        ({"when": "true", "add": "Fog"}, "Write it in the scenario"),
        ({"when": "true", "tick": "T"}, "unknown countdown"),
        ({"when": "true", "countdown": 3}, "can never fill"),
        ({"when": "true", "hit": {"Ann": -1}}, "1 or more"),
        ({"when": "true", "change": {"Ann": {"name": "Bo"}}}, "that can change"),
        ({"when": "true", "change": {"Ann": {"armor": "odd"}}}, "change > Ann > armor"),
        ({"when": "true", "bring_in": "Ogre"}, "none of the foes"),
    ],
)
def test_what_cannot_work_is_refused(rules, keys, complaint):
    with pytest.raises(InputError, match=complaint):
        scenario(**duel(rules, triggers=trigger(**keys)))


def test_the_shipped_boss_is_short_and_has_its_phases():
    path = shipped_scenarios()["the-ember-drake"]
    assert len(path.read_text().splitlines()) < 50
    model = autoplay.SceneModel("the-ember-drake", run=0, events=True)
    while not model.game.over:
        model.play_round()
    assert {"changed", "arrive", "countdown"} <= {event.kind for event in model.events}
