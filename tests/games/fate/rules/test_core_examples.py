"""The worked examples of the Fate Core SRD, replayed with scripted dice.

Each is named for its heading there. Where the book gives only totals, the dice are implied.
"""

import pytest
from fate_support import conflict, duel, line, who

from autoplay.engine.actors import CONCEDED, TAKEN_OUT

ATTACK = ("Ann", "attack")


def task(skill, difficulty, *names):
    return {
        "tasks": [{"name": n, "skill": skill, "difficulty": difficulty} for n in names or ["Job"]]
    }


def test_interpreting_results():
    table = duel({"Athletics": 3}, objective=task("Athletics", 4))
    events = table.play(("Ann", "work"), dice=[2])
    assert events.amounts("roll") == [5]
    assert events.actors("done") == ["Ann"]
    assert not events.actors("boost")


@pytest.mark.parametrize(
    ("skill", "rank", "dice", "difficulty", "before", "after"),
    [("Deceive", 2, 0, 3, 2, 4), ("Crafts", 1, 2, 4, 3, 5)],
    ids=["fate points", "overcome"],
)
def test_a_paid_invoke_turns_a_failure(skill, rank, dice, difficulty, before, after):
    table = duel({skill: rank, "aspects": ["Handy"]}, objective=task(skill, difficulty))
    events = table.play(("Ann", "work"), ("Ann", "invoke", "Handy"), dice=[dice])
    assert events.amounts("roll") + events.amounts("invoke") == [before, after]
    assert (events.actors("done"), events.actors("boost")) == (["Ann"], [])
    assert table["Ann"].fate_points == 2


def test_create_an_advantage_with_style():
    table = duel({"Athletics": 4})
    events = table.play(("Ann", "create advantage"), dice=[1, 2])
    assert events.amounts("roll") == [5, 2]
    assert table.fact("Bob", "free invokes", seen_by="Ann") == 2


def test_a_tie_reveals_an_existing_aspect():
    secret = {"name": "Secret", "hidden": True}
    table = duel({"Rapport": 3}, aspects=[secret], house={"advantage_difficulty": 4})
    events = table.play(("Ann", "exploit", "Secret"), dice=[1])
    assert events.amounts("free invokes") == [1]
    assert not table.game.scene_aspects.all[0].hidden


@pytest.mark.parametrize(("trade", "hit", "boosts"), [([], 4, 0), (["trade for boost"], 3, 1)])
def test_attack(trade, hit, boosts):
    table = duel({"Fight": 3, "aspects": ["Infamous"]}, {"Fight": 4})
    events = table.play(ATTACK, ("Ann", "invoke"), *[("Ann", t) for t in trade], dice=[2, -1])
    assert events.amounts("roll") + events.amounts("invoke") == [5, 3, 7]
    assert events.amounts("hit") == [hit]
    assert table.fact("Ann", "boosts") == boosts


def test_defend_ends_in_a_tie():
    table = duel({"Provoke": 3, "Empathy": 1}, {"Will": 2}, harm="mental")
    events = table.play(ATTACK, dice=[1, 2])
    assert events.amounts("roll") == [4, 4]
    assert (events.amounts("hit"), events.actors("boost")) == ([], ["Ann"])


def test_challenges_tie_gives_the_gm_a_boost():
    table = duel({"Crafts": 3}, objective=task("Crafts", 3))
    events = table.play(("Ann", "work"), dice=[0])
    assert (events.actors("done"), events.actors("boost")) == (["Ann"], ["Bob"])


def test_affecting_multiple_targets():
    thugs = [who(name, nameless="fair") for name in "ABC"]
    table = conflict([who("Ann", Fight=4)], thugs)
    shares = [("Ann", "assign", "5"), ("Ann", "assign", "1")]
    events = table.play(("Ann", "split attack", "A"), *shares, dice=[3, 0, 2, 0])
    assert events.amounts("share") == [5, 1, 1]
    assert list(zip(events.actors("hit"), events.amounts("hit"), strict=True)) == [
        ("A", 5),
        ("C", 1),
    ]
    assert [table[name].standing for name in "ABC"] == [False, True, True]
    assert table.fact("C", "stress left") == 0


def test_a_failure_succeeds_for_a_mild_consequence():
    table = duel({"Provoke": 2}, objective=task("Provoke", 0))
    events = table.play(("Ann", "work"), ("Ann", "succeed at a cost"), dice=[-3])
    assert (events.details("consequence"), events.actors("done")) == (["mild consequence"], ["Ann"])


def test_turn_order():
    party = [who("Landon", Athletics=3), who("Zird", Notice=1), who("Cynere", Notice=3)]
    table = conflict(party, [who("Og", Athletics=2)], house={"tied_order": "foes first"})
    assert table.finish_round().actors("wait") == ["Cynere", "Zird", "Landon", "Og"]


def test_stress_uses_a_higher_box():
    table = duel({"Fight": 3, "Notice": 1}, {"Physique": 3, "hurt": {"stress": [1, 3]}})
    assert table.play(ATTACK, dice=[0, 0]).details("stress") == ["physical stress [4]"]


@pytest.mark.parametrize(
    ("choice", "stress"), [("severe consequence", []), ("moderate consequence", [2])]
)
def test_consequences(choice, stress):
    table = duel({"Fight": 6, "Notice": 1}, {"Physique": 2})
    events = table.play(ATTACK, ("Bob", "absorb", choice), dice=[0, 0])
    assert (events.details("consequence"), events.amounts("stress")) == ([choice], stress)
    assert table.fact("Bob", "free invokes", seen_by="Ann") == 1


def test_conceding_the_conflict():
    table = duel({"stress": []}, {"Fight": 6, "Notice": 1})
    table.play(
        ("Bob", "attack"),
        ("Ann", "absorb", "mild consequence and moderate consequence"),
        dice=[0, 0],
    )
    assert table.play(("Ann", "concede")).amounts("concede") == [3]
    assert table["Ann"].status == CONCEDED


def test_movement_past_a_blocker():
    table = duel({"Athletics": 4}, {"Fight": 2}, map=line("Floor", "Stairs", "Loft"))
    events = table.play(("Ann", "sprint", "Loft"), ("Bob", "block"), dice=[0, -1])
    assert events.amounts("roll") == [4, 1]
    assert (events.details("move"), events.actors("boost")) == (["Loft"], ["Ann"])


def test_ending_a_conflict():
    party = [who("Landon", stress=[]), who("Zird", aspects=["Bookish", "Rivals"]), who("Cynere")]
    table = conflict(party, [who("Og", Fight=2, Notice=1, actions=5)])
    both = ("Landon", "absorb", "mild consequence and moderate consequence")
    table.play(("Og", "attack", "Landon"), both, dice=[4, 0])
    table.play(("Landon", "concede"))
    invokes = [("Og", "invoke", "Bookish"), ("Og", "invoke", "Rivals")]
    table.play(("Og", "attack", "Zird"), *invokes, dice=[-4, 0])
    table.play(("Og", "attack", "Cynere"), dice=[1, 0])
    table.play(("Og", "attack", "Cynere"), ("Og", "free invoke"), dice=[-4, 0])
    assert [table.tally(each["name"], "payout") for each in party] == [3, 2, 0]
    assert table["Zird"].fate_points == 3  # owed, and not yet in hand


def test_other_actions_in_a_conflict():
    table = duel(
        {"Burglary": 2, "Athletics": 2},
        {"Notice": 1},
        objective=task("Burglary", 2, "Lock", "Trap"),
    )
    strike = ("Bob", "attack")
    first = table.play(strike, ("Ann", "work"), ("Ann", "succeed at a cost"), dice=[0, 0, -1])
    assert (first.details("done"), first.amounts("consequence")) == (["Lock"], [2])
    table.play(strike, dice=[3, 0])
    assert ("work", "Trap") not in table.options("Ann")
    third = table.play(strike, ("Ann", "work"), dice=[0, 0, 3])
    assert (third.details("done"), third.actors("boost")) == (["Trap"], ["Ann"])


def test_hits_and_overflow():
    thugs = {"nameless": "average", "Notice": 1, "Fight": 1}
    six = conflict([who("Cynere", Notice=5)], [who("Thugs", count=6, **thugs)])
    assert six.finish_round().actors("wait") == ["Thugs", "Cynere"]  # initiative +6

    mobs = [who("Left", count=3, **thugs), who("Right", count=3, **thugs)]
    table = conflict([who("Cynere", Fight=4, Notice=5), who("Landon", Fight=4, Notice=4)], mobs)
    assert table.play(("Cynere", "attack", "Left"), dice=[0, 0]).amounts("roll") == [4, 3]
    table.play(("Landon", "attack", "Right"), dice=[1, 0])
    assert [(table[m].members, table.fact(m, "attack")) for m in ("Left", "Right")] == [
        (2, 2),
        (1, 1),
    ]


def test_teamwork_by_helping():
    party = [
        who("Landon", Athletics=3, Notice=2),
        who("Zird", Athletics=1, Notice=1),
        who("Cynere", Athletics=4),
    ]
    table = conflict(
        party,
        [who("Guardians", nameless="average", count=5, Athletics=1)],
        map=line("A", "B", "C"),
        house={"order_skills": {"physical": "Notice"}},
    )
    helping = [("Landon", "help", "Cynere"), ("Zird", "help", "Cynere")]
    events = table.play(*helping, ("Cynere", "sprint", "C"), ("Guardians", "block"), dice=[0, 0])
    assert events.amounts("roll") == [6, 5]


def test_teamwork_by_stacking_advantages():
    party = [who("Landon", Lore=2, Notice=2), who("Zird", Lore=2, Notice=1), who("Cynere", Fight=0)]
    table = conflict(party, [who("Tremendor")])
    table.play(("Landon", "create advantage"), dice=[0, 1])
    table.play(("Zird", "exploit", "an advantage"), dice=[1, 0])
    events = table.play(("Cynere", "attack"), *[("Cynere", "free invoke")] * 3, dice=[0, 0])
    assert (events.amounts("invoke"), events.amounts("hit")) == ([2, 4, 6], [6])


def test_the_gm_and_fate_points():
    party = [who(name, Fight=2) for name in ("Ann", "Bea", "Cy")]
    assert conflict(party[:2], [who("Barathar")]).fact("Barathar", "fate points") == 2
    table = conflict(party, [who("Barathar", stress=[])])
    assert table.fact("Barathar", "fate points") == 3
    table.play(ATTACK, ("Bea", "attack"), dice=[0, 0, 2, 0])
    assert table.play(("Barathar", "concede")).amounts("concede") == [3]


@pytest.mark.parametrize(
    ("physique", "will", "boxes", "slots"),
    [(3, 1, (4, 3), 3), (2, 0, (3, 2), 3), (0, 2, (2, 3), 3), (1, 4, (3, 4), 3), (5, 0, (4, 2), 4)],
    ids=["Landon", "Cynere", "Zird", "Barathar", "Og"],
)
def test_stress_and_consequences(physique, will, boxes, slots):
    bob = duel(foe={"Physique": physique, "Will": will})["Bob"]
    assert (len(bob.body.boxes.values), len(bob.mind.boxes.values)) == boxes
    assert len(bob.sheet.slots) == slots


def test_weapon_and_armor_ratings():
    table = duel({"weapon": 4}, {"nameless": "average", "count": 4})
    events = table.play(ATTACK, dice=[0, 0])
    assert (events.amounts("hit"), events.actors("boost")) == ([4], [])
    assert table["Bob"].status == TAKEN_OUT
