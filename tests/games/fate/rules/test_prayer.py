"""Dying Sun magic."""

import pytest
from fate_support import conflict, duel, line, who

import autoplay
from autoplay.engine.actors import TAKEN_OUT

GUIDE = "Shaman with a Spirit Guide"
PRAY, CAST = ("Ann", "pray"), ("Ann", "cast")


def shaman(patron=None, bob=None, house=None, **sheet):
    ann = {
        "Shoot": 3,
        "Notice": 1,
        "aspects": [GUIDE],
        "attuned": "wind",
        "patron": {"name": "Eagle", "aspect": GUIDE, **(patron or {})},
        "spells": [{"name": "Lightning", "fundamental": "Wind", "skill": "Shoot"}],
    }
    return duel(ann | sheet, bob or {"Athletics": 2}, rules="dying-sun", house=house)


def test_the_kobolds_lightning():
    table = shaman(house={"aspect_fit": "never"})  # the patron's aspect always fits its spell
    assert table.play(PRAY, dice=[3]).amounts("granted") == [4]
    events = table.play(CAST, ("Ann", "invoke", GUIDE), dice=[0, 1])
    assert (events.amounts("roll"), events.amounts("invoke"), events.amounts("hit")) == (
        [7, 3],
        [9],
        [6],
    )
    assert table.game.rounds == 2


@pytest.mark.parametrize(
    ("total", "granted", "stress"),
    [(-2, [], [2]), (0, [0], []), (1, [2], []), (2, [2], []), (3, [4], [])],
)
def test_the_prayer(total, granted, stress):
    events = shaman().play(PRAY, dice=[total])
    assert (events.amounts("granted"), events.amounts("stress")) == (granted, stress)
    assert events.details("hit") == ["mental"] * len(stress)


def test_a_backfire_can_take_the_caster_out():
    table = shaman(consequences=[])
    table.play(PRAY, dice=[-3])
    assert table["Ann"].status == TAKEN_OUT


def test_the_power_lasts_for_the_next_turn_only():
    table = shaman()
    table.play(PRAY, dice=[1])
    table.play(("Ann", "wait"))
    with pytest.raises(AssertionError, match="never used"):
        table.play(CAST)


def test_a_quick_cast_costs_a_point_that_adds_nothing():
    table = shaman()
    again = ("Ann", "invoke", GUIDE)
    with pytest.raises(AssertionError, match="never used"):
        table.play(("Ann", "quick cast"), again, dice=[1, 0, 0])
    assert (table.script, table["Ann"].fate_points) == ([again], 2)
    assert table.tally("Bob", "shifts_taken") == 3 + 2 - 2


@pytest.mark.parametrize(("dice", "granted"), [(1, [2 + 4]), (-1, [])])
def test_a_consequence_taken_first_adds_to_the_casting_or_is_wasted(dice, granted):
    table = shaman()
    events = table.play(PRAY, ("Ann", "take consequence", "moderate consequence"), dice=[dice])
    assert (events.amounts("roll"), events.amounts("granted")) == ([dice], granted)
    assert table.fact("Ann", "enemy invokes") == 0


@pytest.mark.parametrize(
    ("patron", "total"), [({}, -4), ({"price": "always", "price_shifts": 4}, 1)]
)
def test_a_backfire_or_a_price_gives_the_enemy_no_free_invoke(patron, total):
    table = shaman(patron)
    assert table.play(PRAY, dice=[total]).amounts("consequence") == [2]
    assert table.fact("Ann", "enemy invokes") == 0


@pytest.mark.parametrize(
    ("measured_from", "total", "hits", "granted"),
    [
        ("zero", 2, [], [0]),
        ("zero", 1, [], []),
        ("zero", 0, [], []),
        ("zero", -1, [1], []),
        ("the target", 1, [1], []),
        ("the target", -1, [3], []),
    ],
)
def test_missing_a_raised_target_casts_nothing(measured_from, total, hits, granted):
    table = shaman({"difficulty": 2}, house={"backfire_from": measured_from})
    events = table.play(PRAY, dice=[total])
    assert (events.amounts("hit"), events.amounts("granted")) == (hits, granted)


@pytest.mark.parametrize(("answer", "points", "hits"), [("accept", 4, [2]), ("refuse", 2, [])])
def test_a_patron_compels_a_price(answer, points, hits):
    table = shaman({"price": "always"})
    events = table.play(PRAY, ("Ann", answer), dice=[1])
    assert (table["Ann"].fate_points, events.amounts("hit"), events.amounts("granted")) == (
        points,
        hits,
        [2],
    )


@pytest.mark.parametrize(
    ("attuned", "grants", "limit", "can"),
    [
        ("wind", [], "either", True),
        ([], "wind", "either", True),
        ("fire", "earth", "either", False),
        ("wind", [], "both", False),
        ("wind", "wind", "both", True),
    ],
)
def test_attunement_and_patron_limit_the_spells(attuned, grants, limit, can):
    table = shaman({"grants": grants}, house={"spell_limit": limit}, attuned=attuned)
    assert (("quick cast", "Bob") in table.options("Ann")) is can
    assert any("cannot cast Lightning" in note for note in table.scenario.notes) is not can


def test_a_fundamental_stunt_attunes_and_the_list_of_fundamentals_is_a_setting():
    assert ("quick cast", "Bob") in shaman(attuned=[], stunts="Move Object").options("Ann")
    with pytest.raises(autoplay.InputError, match='unknown fundamental "Wind"'):
        shaman(house={"fundamentals": ["light"]})


def test_a_spell_can_create_an_advantage():
    mist = {"name": "Mist", "fundamental": "wind", "skill": "Lore", "action": "create advantage"}
    table = shaman(spells=[mist])
    events = table.play(("Ann", "quick cast advantage"), dice=[3, 1, 0])
    assert (events.amounts("roll"), events.amounts("free invokes")) == ([3, 5, 2], [2])


def test_an_advantage_spell_can_follow_a_prayer_while_the_fiction_supports_one():
    mist = {"name": "Mist", "fundamental": "wind", "skill": "Lore", "action": "create advantage"}
    table = shaman(spells=[mist], house={"advantages": 1})
    events = table.play(PRAY, ("Ann", "cast advantage"), dice=[1, 1, 0])
    assert events.amounts("free invokes") == [1]
    assert ("quick cast advantage", "Bob") not in table.options("Ann")


def test_combined_stunts_take_a_turn_each():
    stunts = [
        {"name": "Whisper", "fundamental": "wind"},
        {"name": "Shimmer", "fundamental": "fire"},
    ]
    table = duel({"stunts": stunts, "weave": ["Whisper", "Shimmer"]}, rules="dying-sun")
    assert [table.play(("Ann", "weave")).amounts("free invokes") for _ in range(2)] == [[], [2]]


@pytest.mark.parametrize(
    ("patient", "hurt", "total", "difficulty", "after"),
    [
        ("Cy", [2], 3, 2, []),
        ("Cy", [2], 2, 2, []),
        ("Cy", [2], 1, 2, [2]),
        ("Cy", [4], 4, 4, [2]),
        ("Cy", [4], 5, 4, [2]),
        ("Cy", [4], 7, 4, []),
        ("Cy", [6], 9, 6, [2]),
        ("Cy", [2, 6], 9, 6, [2, 4]),
        ("Ann", [2], 5, 4, []),
    ],
)
def test_healing_hands(patient, hurt, total, difficulty, after):
    party = [who("Ann", Empathy=5, stunts="Healing Hands"), who("Cy")]
    next(each for each in party if each["name"] == patient)["hurt"] = {"consequences": hurt}
    table = conflict(party, [who("Bob", zone="B")], rules="dying-sun", map=line("A", "B"))
    assert table.play(("Ann", "heal", patient), dice=[total - 5]).amounts("difficulty") == [
        difficulty
    ]
    slots = table[patient].sheet.slots
    assert [slot.shifts for n, slot in enumerate(slots) if table[patient].taken >> n & 1] == after


@pytest.mark.parametrize(("dice", "healed"), [(2, ["moderate consequence"]), (1, [])])
def test_with_the_milder_slot_full_only_style_heals(dice, healed):
    party = [
        who("Ann", Empathy=5, stunts="Healing Hands"),
        who("Cy", hurt={"consequences": [2, 4]}),
    ]
    table = conflict(party, [who("Bob")], rules="dying-sun")
    table.play(("Ann", "heal", "Cy"), dice=[-4])  # the one try for the mild consequence
    assert table.play(("Ann", "heal", "Cy"), dice=[dice]).details("healed") == healed


def test_healing_has_one_try_and_only_for_the_body():
    def heals_again(table):
        with pytest.raises(AssertionError, match="never used"):
            table.play(("Ann", "heal"))

    tried = duel({"stunts": "Healing Hands", "hurt": {"consequences": [2]}}, rules="dying-sun")
    tried.play(("Ann", "heal"), dice=[0])
    heals_again(tried)
    backfired = shaman(stunts="Healing Hands")
    assert backfired.play(PRAY, dice=[-4]).amounts("consequence") == [2]
    heals_again(backfired)


@pytest.mark.parametrize(
    ("scenario", "kinds"),
    [
        ("storm-over-the-ford", {"pray", "cast"}),
        ("delve-ambush", {"detach", "attach", "spin", "stunt", "paid stunt"}),
        ("lighthouse-cult", {"hand off", "remove"}),
    ],
)
def test_the_shipped_strategies_use_what_their_sheets_offer(scenario, kinds):
    events = autoplay.stress(scenario, party="balanced", runs=40, events=True, jobs=1).events
    assert kinds <= set(events["kind"])
    assert events["detail"].str.contains("'s spin").any() == ("spin" in kinds)


@pytest.mark.parametrize("action", ["attack", "create advantage"])
def test_a_swordsman_with_a_poor_spell_uses_his_sword(action):
    spell = {"name": "Spark", "fundamental": "wind", "skill": "Lore", "action": action}
    fight = shaman(Fight=5, Prayer=1, spells=[spell]).scenario
    events = autoplay.stress(fight, party="balanced", runs=5, events=True, jobs=1).events
    assert "attack" in events["kind"]
    assert "pray" not in events["kind"]
