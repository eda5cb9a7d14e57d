"""`worth`: the price of each thing on a sheet."""

import json
from pathlib import Path

import polars as pl
import pytest
from calibration import PLAIN, fate_duel, vale_duel
from support import scenario

import autoplay
from autoplay.analysis import budget
from autoplay.analysis.worth import worth as pricing
from autoplay.games.plugin.forms import Sheet
from autoplay.games.sheet_changes import every_number

BOTH_PLAIN = ("--party", "plain", "--foes", "plain")
FRAIL = {"stress": [1], "consequences": []}
CLEAVE = {"name": "Cleave", "bonus": 5, "action": "attack"}
SCHOLAR = {"name": "Scholar", "bonus": 2, "skill": "Lore"}


def duel(**hero):
    party = [{"name": "Hero", "skills": {"Fight": 2, "Lore": 1}, **FRAIL, **hero}]
    return scenario(party=party, foes=[{"name": "Rival", "skills": {"Fight": 4}, **FRAIL}])


def by_label(result):
    return {price.label.removeprefix("Hero: "): price for price in result.changes}


def test_a_planted_overpowered_stunt_tops_the_list_and_a_useless_one_is_dead():
    result = autoplay.worth(duel(stunts=[SCHOLAR, CLEAVE]), **PLAIN, runs=200, jobs=1)
    top, prices = result.changes[0], by_label(result)
    assert (top.label, top.flag) == ("Hero: without Cleave", "overpowered")
    assert top.change.high < -0.3
    assert "Overpowered here: Hero: without Cleave" in result.verdict
    assert prices["without Scholar"].flag == "dead"
    assert {price.label for price in result.changes if price.flag} == {
        "Hero: without Cleave",
        "Hero: without Scholar",
    }


@pytest.mark.parametrize("text", [fate_duel([1]), vale_duel(4, 5)], ids=["fate", "vale"])
def test_each_price_is_the_solvers_for_the_edits_that_it_gives(cli, text):
    Path("duel.toml").write_text(text)
    shown = cli("worth", "duel.toml", *BOTH_PLAIN, "--runs", 300, "--json")
    changes, exact = json.loads(shown.stdout)["changes"], autoplay.solve("duel.toml").win
    assert {"rank", "weapon", "armor"} < {each["kind"] for each in changes}
    assert changes[0]["change"]["low"] > 0
    for each in changes:
        truth = autoplay.solve(autoplay.load("duel.toml", set=each["edits"])).win - exact
        change = each["change"]
        assert abs(truth - change["value"]) < 1.5 * (change["high"] - change["value"]), each


def test_the_library_is_tried_on_one_character():
    prices = by_label(autoplay.worth(duel(), stunts=True, **PLAIN, runs=10, jobs=1))
    assert prices["with Riposte"].edits == {"party.Hero.stunts": ["Riposte"]}
    assert prices["with Feint Master"].flag == "dead"  # plain creates no advantages
    with pytest.raises(autoplay.InputError, match="no library"):
        autoplay.worth("small-duel-vale", stunts=True)


def test_a_rank_that_a_strategy_misplays_is_flagged():
    vain = {"extends": "plain", "fate": {"turn": [{"do": "wait", "when": "me.skills.lore > 1"}]}}
    result = autoplay.worth(duel(), party=vain, foes="plain", runs=400, jobs=1)
    flags = {label: price.flag for label, price in by_label(result).items() if price.flag}
    assert flags == {"Lore +1 (1 to 2)": "backfires"}
    assert "Backfires here: Hero: Lore +1" in result.verdict


def test_a_foes_stunt_is_priced_from_its_own_side():
    rival = duel().edited({"Rival.stunts": [CLEAVE], "Rival.skills.Fight": 0})
    top = autoplay.worth(rival, who="rival", **PLAIN, runs=150, jobs=1).changes[0]
    assert (top.label, top.flag, top.change.low > 0) == (
        "Rival: without Cleave",
        "overpowered",
        True,
    )


def test_any_games_sheet_gives_its_whole_numbers():
    class Knight(Sheet):
        potions: int = 0
        mounted: bool = False
        gear: dict[str, int] = {}

    entry = Knight(name="K", count=2, health=3, skills={"Ride": 1}, gear={"lance": 2})
    assert [each.edits for each in every_number(entry, None, None)] == [
        {"skills.Ride": 2},
        {"health": 4},
        {"potions": 1},
        {"gear.lance": 3},
    ]


def test_by_default_what_alters_nothing_is_played_less_and_all_is_stored(cli, monkeypatch):
    monkeypatch.setattr(budget, "DEFAULT_RUNS", 40)
    monkeypatch.setattr(pricing, "FIRST_RUNS", 15)
    Path("duel.toml").write_text(fate_duel([1]))
    screen = cli("worth", "duel.toml", "--out", "out", "--jobs", 1).stdout
    assert max(map(len, screen.splitlines())) <= 80
    stored = pl.read_parquet("out/runs.parquet")
    assert set(stored["party"]) == {"balanced", "expert"}
    counts = dict(stored.filter(party="expert")["version"].value_counts().rows())
    assert counts["as written"] == counts["Hero: Fight +1 (2 to 3)"] == 40
    assert [count for name, count in counts.items() if "mental" in name] == [15]
    cli("report", "out")
    assert "Hero: Weapon +1" in Path("out/report.html").read_text(encoding="utf-8")
    cli("repeat", "out")
