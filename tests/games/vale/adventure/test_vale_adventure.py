"""What a Shadow Vale party carries from fight to fight, and what rests and XP do."""

import pytest
from trips import REST, Trip, fight

from autoplay.engine.actors import FLED, TAKEN_OUT
from autoplay.engine.game import PARTY_TAKEN_OUT
from autoplay.games.vale.rules.harm import poison, wound
from autoplay.games.vale.rules.numen import change_shape
from autoplay.games.vale.state.effects import BEAST

F = fight()
OREN = {"name": "Oren", "health": 20, "numen": 1, "skills": {"Fighting": 2}}
SEFA = {"name": "Sefa", "health": 20}
BOW = {"name": "bow", "ranged": True, "ammo": 9}
SWORD = {"name": "sword", "bonus": 2}


def trip(*scenes, oren=None, sefa=None, **settings):
    party = [OREN | (oren or {}), SEFA | (sefa or {})]
    return Trip(*scenes, party=party, rules="shadow-vale", house_rules=settings)


def rest(**keys):
    return {"rest": keys}


def spend_things(oren):
    oren.health, oren.fate, oren.elixirs, oren.talismans_used = 11, 9, 1, 1
    oren.ammo, oren.shots = 4, 5
    effects = oren.effects_to_change()
    effects.weapon_wear, effects.armor_wear, effects.under_illusion, effects.shrugged = 1, 2, 9, 1
    poison(oren, 1, False)
    effects.poisoned = 9


def things(oren):
    wear = oren.effects.weapon_wear, oren.effects.armor_wear
    return oren.health, oren.fate, oren.ammo, oren.elixirs, oren.talismans_used, *wear


KIT = {"weapon": [SWORD, BOW], "armor": "medium", "elixirs": 2, "talismans": [2]}


@pytest.mark.parametrize(
    ("between", "left"),
    [
        ([], (11, 9, 4, 1, 1, 1, 2)),
        ([REST], (11, 9, 4, 1, 1, 1, 2)),
        ([rest(repairs=True)], (11, 9, 4, 1, 1, 0, 0)),
        ([rest(restock=True)], (11, 9, 9, 2, 0, 1, 2)),
    ],
)
def test_what_is_spent_stays_spent_and_passing_effects_pass(between, left):
    walk = trip(F, *between, F, oren=KIT)
    spend_things(walk["Oren"])
    walk.win()
    oren = walk["Oren"]
    assert things(oren) == left
    assert (oren.effects.under_illusion, oren.effects.shrugged, oren.effects.poison) == (0, 0, 0)


@pytest.mark.parametrize(
    ("pause", "food", "settings", "healths"),
    [
        (rest(hours=3), 20, {}, (8, 18)),  # one an hour
        (REST, 20, {}, (13, 20)),  # a night is eight hours
        (rest(days=1), 4, {}, (9, 15)),  # the weakest eats first
        (rest(days=1, food=8), 4, {}, (16, 16)),
        (rest(hours=3), 20, {"food_heals": 2}, (11, 20)),
        (REST, 0, {}, (5, 15)),
    ],
)
def test_food_restores_health(pause, food, settings, healths):
    walk = trip(F, pause, F, sefa={"pack": {"food": food}}, **settings)
    walk["Oren"].health, walk["Sefa"].health = 5, 15
    walk.win()
    assert (walk["Oren"].health, walk["Sefa"].health) == healths


def test_food_is_eaten_once_and_only_by_the_folk():
    walk = trip(F, REST, F, REST, F, oren={"pack": {"food": 3}}, sefa={"kind": "animal"})
    walk["Oren"].health = walk["Sefa"].health = 5
    walk.win()
    walk.win()
    assert (walk["Oren"].health, walk["Sefa"].health) == (8, 5)


def test_a_party_with_empty_packs_eats_where_it_restocks_and_leaves_with_them_full():
    walk = trip(F, rest(restock=True), F, oren={"pack": {"food": 3}})
    walk["Oren"].health, walk.game.downtime.food = 5, 0
    walk.win()
    assert (walk["Oren"].health, walk.game.downtime.food) == (8, 3)


def test_the_unconscious_stay_out_until_they_have_eaten():
    walk = trip(F, fight(surprised="party"), rest(hours=2, food=2), F)
    walk["Oren"].health = 0
    walk["Oren"].leave(TAKEN_OUT)
    walk.win()
    assert not walk["Oren"].standing
    assert walk.win().actors("challenge") == ["Sefa"]
    assert (walk["Oren"].standing, walk["Oren"].health) == (True, 2)


def test_a_party_that_is_all_down_loses_the_next_fight_unplayed():
    walk = trip(fight(on_loss="next"), F)
    walk["Oren"].health = walk["Sefa"].health = 0
    walk.lose(status=TAKEN_OUT)
    assert (walk.game.ending, walk.game.rounds) == (PARTY_TAKEN_OUT, 1)


def test_those_who_fled_fight_again_and_an_infernal_regenerates():
    walk = trip(fight(on_loss="next"), F, sefa={"kind": "infernal"})
    walk["Oren"].health = walk["Sefa"].health = 3
    walk.lose(status=FLED)
    assert [(walk[n].standing, walk[n].health) for n in ("Oren", "Sefa")] == [(True, 3), (True, 20)]


@pytest.mark.parametrize(
    ("pause", "sefa", "settings", "rests"),
    [
        (rest(days=1), {}, {}, 3),  # cracked ribs take three days
        (rest(days=1, healer=True), {}, {}, 2),
        (rest(days=1), {"healer": True}, {}, 2),
        (rest(days=1, healer=True), {}, {"healer_speed": 3}, 1),
    ],
)
def test_an_injury_hinders_until_its_days_of_rest_are_over(pause, sefa, settings, rests):
    oren = {"hurt": {"injuries": ["cracked ribs"]}}
    walk = trip(F, *[pause, F] * 3, oren=oren, sefa=sefa, **settings)
    fighting = [walk.win() and walk["Oren"].fighting for _ in range(3)]
    assert fighting == [1] * (rests - 1) + [2] * (4 - rests)


def test_each_injury_has_its_own_time():
    walk = trip(F, rest(days=2), F, rest(days=1), F, oren={"hurt": {"injuries": ["cracked ribs"]}})
    walk.win()
    walk["Oren"].effects.add_injury(1)
    walk.win()
    assert walk["Oren"].injury_count() == 1


@pytest.mark.parametrize(
    ("healer", "settings", "health"),
    [(False, {}, 14), (True, {}, 16), (True, {"dark_healing": 2}, 18)],
)
def test_darkmetal_needs_a_healer(healer, settings, health):
    walk = trip(F, rest(days=2, food=20, healer=healer), F, **settings)
    wound(walk["Oren"], 5, True, False)
    poison(walk["Oren"], 1, True)  # takes one more before the fight ends
    walk.win()
    assert (walk["Oren"].health, walk["Oren"].effects.poison) == (health, int(not healer))


def test_a_beast_stays_one_until_it_rests_and_then_pays_to_change_back():
    walk = trip(F, F, REST, F, oren={"numen": 2})
    change_shape(walk["Oren"], BEAST)
    walk.win()
    assert (walk["Oren"].fighting, walk["Oren"].health) == (4, 18)
    walk.win()
    assert (walk["Oren"].fighting, walk["Oren"].health) == (2, 16)


@pytest.mark.parametrize(
    ("advances", "xp", "settings", "grown"),  # HEALTH, NUMEN and Fighting, with a sword in armor
    [
        ([], [2], {}, (22, 1, 0)),
        ([], [2], {"health_per_xp": 3}, (26, 1, 0)),
        (["Fighting"], [2], {}, (20, 1, 0)),  # from 2 to 3 costs 3
        (["Fighting"], [2, 2], {}, (21, 1, 1)),
        (["Fighting"], [4], {"rank_xp": 2}, (20, 1, 0)),
        (["health", "numen"], [4, 1], {}, (21, 2, 0)),  # from 1 to 2 costs 4
        (["NUMEN"], [2], {"numen_xp": 1}, (20, 2, 0)),
        ([{"specialty": "Swords"}, {"specialty": "armor"}], [4], {}, (20, 1, 2)),
        ([{"specialty": "Swords"}, {"specialty": "armor"}], [4], {"specialty_xp": 2}, (20, 1, 4)),
    ],
)
def test_xp_buys_the_advances_in_order_and_then_health(advances, xp, settings, grown):
    oren = {"weapon": SWORD, "armor": "medium", "advances": advances}
    walk = trip(F, *({"xp": each} for each in xp), F, oren=oren, **settings)
    assert walk["Oren"].fighting == 0
    walk.win()
    oren = walk["Oren"]
    assert (oren.health, oren.numen(), oren.fighting) == grown


@pytest.mark.parametrize("first", [[], [REST]])
def test_a_rolled_character_is_rolled_once(first):
    walk = trip(*first, F, F, sefa={"health": None, "rolled": True})
    rolled = walk["Sefa"].health, walk["Sefa"].own_numen, list(walk["Sefa"].ranks)
    walk.win()
    walk.finish_round()
    assert (walk["Sefa"].health, walk["Sefa"].own_numen, list(walk["Sefa"].ranks)) == rolled
    assert sum(rolled[2]) == 5
