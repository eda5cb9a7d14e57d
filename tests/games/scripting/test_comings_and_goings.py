"""Stunts that cool down, summon or vanish."""

from scripted import duel, fighter, stories
from support import Table

from autoplay.engine.actors import ABSENT, FLED


def who(name, notice=0, **keys):
    return fighter("fate-core", name, skills={"Fight": 2, "Notice": notice}, **keys)


def table_with(stunt, *allies, points=2):
    ann = who("Ann", 1, stunts=stunt, fate_points=points)
    scene = duel("fate-core", party=[ann, *allies], foes=[who("Ogre")])
    return Table(
        **scene, house_rules={"reserve": 0, "compel_chance": "never", "tied_order": "party first"}
    )


def test_a_cooldown_sits_out_exchanges():
    breath = {"name": "Breath", "bonus": 1, "action": "attack", "cooldown": 2}
    tough = {"stress": [9] * 9}
    scene = duel(
        "fate-core", party=[who("Ann", stunts=breath, **tough)], foes=[who("Ogre", **tough)]
    )
    [run] = stories(scene | {"house_rules": {"round_limit": 7}}, "just-attack", runs=1)
    assert [event.round for event in run if event.kind == "stunt"] == [1, 4, 7]


def test_whoever_is_hidden_must_be_found_first():
    table = table_with({"name": "Vanish", "vanish": "hidden", "found_by": "Notice", "cost": 1})
    events = table.play(("Ann", "use stunt"), ("Ogre", "attack"), dice=[1])
    assert events.actors("search") == ["Ogre"] and not events.actors("attack")
    assert table["Ann"].is_hidden()
    assert table.play(("Ogre", "attack"), dice=[2]).actors("found") == ["Ogre"]
    assert table.play(("Ogre", "attack"), dice=[0, 0]).actors("attack") == ["Ogre"]


def test_invoking_the_boost_ends_hiding():
    table = table_with({"name": "Vanish", "vanish": "hidden", "found_by": "Notice"})
    table.play(("Ann", "use stunt"), ("Ann", "attack"), ("Ann", "free invoke"), dice=[-1, 0])
    assert not table["Ann"].is_hidden()


def test_an_ambusher_leaves_and_pays_again_to_strike():
    table = table_with({"name": "Vanish", "vanish": "ambush", "cost": 1})
    table.play(("Ann", "use stunt"))
    assert table["Ann"].status == ABSENT and not table.game.over
    events = table.play(dice=[1, 0])
    assert (events.actors("reappear"), events.amounts("hit")) == (["Ann"], [1])
    assert table["Ann"].fate_points == 0


def test_a_summons_brings_allies():
    table = table_with({"name": "Connected", "summon": "Muscle", "per_session": 1}, who("Muscle"))
    assert table["Muscle"].status == ABSENT
    assert table.play(("Ann", "use stunt")).actors("arrive") == ["Muscle"]


def test_a_consequence_swaps_its_bearer_for_two_others():
    plan = {"name": "Plan", "on": "consequence", "cost": 1, "vanish": "for good", "summon": "Guard"}
    table = table_with(plan, who("Guard", count=2))
    assert not table.play(("Ogre", "attack"), dice=[1, 0]).actors("arrive")
    events = table.play(("Ogre", "attack"), ("Ann", "use"), dice=[3, 0])
    assert events.actors("arrive") == ["Guard 1", "Guard 2"]
    assert table["Ann"].status == FLED and not table.game.over
