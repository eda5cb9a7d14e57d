"""Scenario files, the bestiary, what ships, and the commands."""

import json
import tomllib

import pytest
from support import CASES, scenario
from vale_support import BOW, SWORD, document, duel, line, pair, who

import autoplay
from autoplay.analysis.stress.repeat import repeat
from autoplay.engine.errors import InputError
from autoplay.engine.game import COMPILED
from autoplay.files.toml import read_table
from autoplay.games.vale.schema.bestiary import creatures
from autoplay.scenario.loading import shipped_scenarios

SHIPPED = [
    name for name, path in shipped_scenarios().items() if read_table(path)["rules"] == "shadow-vale"
]
RUNS = 4_000 if COMPILED else 250


@pytest.mark.parametrize(
    ("written", "complaint"),
    [
        (pair({"weapon": 2}), "a weapon is a table"),
        (pair({"weapon": [SWORD, SWORD]}), "one melee and one ranged"),
        (pair({"weapon": SWORD | {"ammo": 3}}), "Add ranged = true"),
        (pair({"weapon": SWORD | {"two_handed": True}, "shield": "tower"}), "no hand for a shield"),
        (pair({"Figting": 1}), 'Did you mean "Fighting"'),
        (pair({"adamantite": "scales"}), "Add armor"),
        (pair({"hurt": {"damage": 20}}), "no HEALTH to start with"),
        (pair({"hurt": {"injuries": "cracked rib"}}), 'Did you mean "cracked ribs"'),
        (pair(bob={"fate": 7}), "only players' characters"),
        (pair(bob={"creature": "gobblin"}), 'Did you mean "goblin"'),
        (pair(bob={"kind": "wraith"}), "needs numen"),
        (pair(bob={"kind": "spirit", "numen": 1, "health": 5}), "a spirit has no health"),
        (pair(bob={"horde": True, "weapon": BOW}), "is not ranged"),
        (pair(map={"hazards": {"name": "pit"}}), "nobody enters it"),
        (pair(map=line("A", "B", hazards={"name": "pit", "zone": "C"})), "unknown zone"),
        (pair(harm="mental"), "no mental harm"),
        (pair(surprise_skill="Hunting"), "somebody to surprise"),
        (pair(house={"thresholds": {"dead": 2}}), "at least as high"),
        (pair(house={"shape_hampers": "Singing"}), "unknown skill"),
    ],
)
def test_a_fault_is_named(written, complaint):
    with pytest.raises(InputError, match=complaint):
        scenario(**written)


@pytest.mark.parametrize(
    ("written", "remark"),
    [
        (pair({"specialties": "Botany"}), '"Botany" plays no part'),
        (pair({"health": None}), "rolled in each run"),
        (pair({"pack": {"goods": 13}}), "13 slots filled of 12"),
        (pair({"weapon": SWORD | {"material": "redmetal"}}), "unless materials = true"),
        (pair({"weapon": SWORD | {"bonus": 3}, "shield": "tower"}), "taken to be two-handed"),
        (pair(bob={"difficulty": 8, "Fighting": 2}), "skills and equipment add nothing"),
        (pair(bob={"difficulty": 8, "shield": "tower"}), "counts only against shots"),
        (pair(bob={"difficulty": 8, "numen": 2}), "use its NUMEN of 2"),
        (pair(aspects=["Thick fog"], harm="Both"), "aspects play no part"),
        (pair(bob={"kind": "monster", "elixirs": 1}), "only for the Folk"),
        (pair(bob={"kind": "paragon"}), "nothing else can harm it"),
        (pair(bob={"kind": "mortal"}, house={"mortal_thresholds": True}), "has no HEALTH"),
    ],
)
def test_what_plays_no_part_is_pointed_out(written, remark):
    [note] = scenario(**written).notes
    assert remark in note


@pytest.mark.parametrize("creature", [each.name for each in creatures()])
def test_each_creature_can_fight(creature):
    hero = who("Ann", weapon=SWORD | {"material": "skymetal"}, health=60)
    loaded = scenario(**document([hero], [{"creature": creature}]))
    assert loaded.notes == []
    story = autoplay.play(loaded, party="plain", foes="plain")
    assert story.tables.runs["outcome"][0] != "unresolved"


def test_a_sheet_overrides_its_creature_key_by_key():
    table = duel(bob={"creature": "Goblin", "Fighting": 2, "weapon": {"ammo": 1}})
    bob = table["Bob"]
    assert (bob.skill_named("fighting"), bob.skill_named("sensing"), bob.health) == (2, 3, 20)
    assert table.fact("Bob", "ammo") == 1
    assert duel(bob={"creature": "goblin", "weapon": SWORD}).fact("Bob", "ammo") == 0


@pytest.mark.parametrize("name", SHIPPED)
def test_a_shipped_encounter_is_in_doubt_and_has_no_slips(name):
    result = autoplay.stress(name, party="balanced", runs=RUNS // 2, jobs=1)
    assert 0.3 < result.results[0].win.value < 0.95
    assert result.scenario.notes == []


def test_balanced_beats_plain_and_its_mirror_match_is_even():
    # Open intents would favour the party, which hears the foes' before it states its own.
    written = tomllib.loads((CASES / "bench-vale.toml").read_text("utf-8"))
    written.setdefault("house_rules", {})["intents"] = "secret"

    def against(foes):
        bench = scenario(**written)
        return autoplay.stress(bench, party="balanced", foes=foes, runs=RUNS, jobs=1).results[0]

    assert against("plain").win.low > 0.6
    mirror = against("balanced")
    # Wins less losses has a standard error of about 1 / sqrt(runs).
    assert abs(mirror.win.value - mirror.loss.value) < 3.3 / RUNS**0.5


def test_the_commands_speak_this_game_s_words(cli):
    cli("new", "ford", "--rules", "shadow-vale")
    assert "OK" in cli("check", "ford.toml", "vale-flat-armor", "vale-every-option").stdout
    screen = cli("stress", "ford.toml", "--runs", 20).stdout
    assert all(word in screen for word in ("HEALTH lost", "Injured", "rounds"))
    assert "Melee" in cli("play", "ford.toml").stdout
    words = cli("solve", CASES / "vale-outmatched.toml", "--party", "plain", "--json").stdout
    assert json.loads(words)["win"] == pytest.approx(0.39024, abs=1e-5)


@pytest.mark.parametrize("name", SHIPPED)
def test_a_stored_experiment_repeats(name, tmp_path):
    loaded = autoplay.load(name, rules="vale-every-option")
    autoplay.stress(loaded, party="balanced", runs=5, jobs=1, out=tmp_path / "out")
    assert repeat(tmp_path / "out", jobs=1)[1]


def test_a_cost_above_a_hundred_keeps_both_arms_of_its_interval():
    giants = pair({"health": 400, "weapon": SWORD}, {"health": 150, "weapon": SWORD})
    result = autoplay.stress(scenario(**giants), party="plain", foes="plain", runs=20, jobs=1)
    lost = result.results[0].costs[0].spent
    assert 100 < lost.low < lost.value < lost.high


def choices_of(style, written):
    events = autoplay.play(scenario(**written), party=style, foes="plain").tables.events
    return events.filter(actor="Ann")["kind"].to_list()


@pytest.mark.parametrize(
    ("style", "ann", "bob", "kind"),
    [
        ("balanced", {"elixirs": 1, "hurt": {"damage": 15}}, {"health": 35}, "elixir"),
        ("balanced", {"hurt": {"damage": 17}}, {"health": 35}, "means to flee"),
        ("balanced", {"hurt": {"injuries": "mangled arm"}}, {}, "shrug"),
        ("balanced", {"weapon": SWORD}, {"weapon": SWORD}, "burn"),
        ("balanced", {}, {"kind": "paragon"}, "means to flee"),
        ("set-up-and-strike", {"numen": 3}, {"health": 35}, "beast"),
    ],
)
def test_a_style_does_what_pays_and_plain_never_does(style, ann, bob, kind):
    assert kind in choices_of(style, pair(ann, bob))[:3]
    assert kind not in choices_of("plain", pair(ann, bob))


def test_an_archer_who_is_chased_leads_the_chase_away():
    archers = [who(name, weapon=BOW, Sensing=2, zone="B") for name in ("Ann", "Cy")]
    written = document(archers, [who("Bob", zone="C")], map=line("A", "B", "C"))
    assert choices_of("set-up-and-strike", written)[0] == "means to move"
    secret = written | {"house_rules": {"intents": "secret"}}
    assert choices_of("set-up-and-strike", secret)[0] == "means to shoot"


STYLES = ["just-attack", "balanced", "set-up-and-strike", "game-master"]
SKYMETAL = {"material": "skymetal"}


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize("zone", "ABC")
@pytest.mark.parametrize(
    ("ann", "works", "fails"),
    [
        ({"Sensing": 5, "weapon": [SWORD | SKYMETAL, BOW]}, "melee", "shoot"),
        ({"Fighting": 5, "weapon": [SWORD, BOW | SKYMETAL]}, "shoot", "melee"),
        ({"Fighting": 5, "weapon": [SWORD, BOW | SKYMETAL | {"range": 0}]}, "shoot", "melee"),
    ],
)
def test_a_style_uses_the_weapon_that_works(style, zone, ann, works, fails):
    ann = ann | {"zone": "A", "health": 60}
    written = pair(ann, {"kind": "paragon", "zone": zone}, map=line("A", "B", "C"))
    choices = choices_of(style, written)
    assert f"means to {works}" in choices
    assert f"means to {fails}" not in choices


def test_plain_goes_by_its_higher_skill_even_in_vain():
    ann = {"Sensing": 5, "weapon": [SWORD | SKYMETAL, BOW]}
    assert choices_of("plain", pair(ann, {"kind": "paragon"}))[0] == "means to shoot"


@pytest.mark.parametrize("style", ["plain", *STYLES])
@pytest.mark.parametrize(
    ("ann", "intent"),
    [
        ({"weapon": BOW}, "wait"),
        ({"weapon": [SWORD, BOW], "Sensing": -10}, "wait"),
        ({"kind": "wraith", "numen": 1}, "wait"),
        ({"weapon": SWORD}, "means to approach"),
    ],
)
def test_one_who_is_surprised_moves_only_if_out_of_reach(style, ann, intent):
    written = pair(
        {"numen": 0} | ann | {"zone": "A", "Fighting": -9},
        {"zone": "B"},
        map=line("A", "B"),
        surprised="party",
        house={"naturals": False, "psychic_range": 1},
    )
    choices = choices_of(style, written)
    assert choices[choices.index("surprised") + 1] == intent


@pytest.mark.parametrize(
    ("sheet", "zone", "shifters"),
    [
        ({"numen": 1}, "C", ["balanced", "set-up-and-strike", "game-master"]),
        ({"numen": 1, "shield": "average"}, "C", []),
        ({"numen": 3}, "A", ["balanced", "set-up-and-strike"]),
    ],
)
def test_balanced_changes_shape_only_for_a_gain(sheet, zone, shifters):
    ann, bob = sheet | {"zone": "A"}, {"health": 35, "zone": zone}
    written = pair(ann, bob, map=line("A", "B", "C"), house={"round_limit": 1})
    assert [style for style in STYLES if "beast" in choices_of(style, written)] == shifters
