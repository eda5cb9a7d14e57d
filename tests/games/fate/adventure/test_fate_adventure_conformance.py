import adventure_conformance as suite
import pytest
from conformance import Anything
from fate_scenarios import conflicts
from hypothesis import strategies as st
from support import scenario

from autoplay.simulation.conformance import check_matchup
from autoplay.simulation.matchup import Matchup

RULES = ["fate-core", "fate-condensed", "fate-accelerated", "dungeon-of-fate", "dying-sun"]
PROJECT = {"progress": 5, "risks": {"Hazardous": 1}, "methods": "Stealth", "stunts": "Fading Power"}
SESSION = {"end": "session"}
ENTRIES = [
    [{"rest": {"healer": 3}}],
    [{"end": "scenario"}],
    [{"action": {"skill": "Stealth", "difficulty": 1}, "on_loss": "next"}],
    [{"contest": {"skill": "Stealth"}, "foes": {"name": "Rival"}, "on_loss": "next"}],
    [{"project": PROJECT}, SESSION, SESSION, {"project": {"deadline": 1}, "on_loss": "next"}],
]
CASTING = [{"spell": {"name": "Gust", "energy": "material", "base_cost": 4}, "on_loss": "next"}]


class TestFateAdventures(suite.AdventureConforms):
    shipped = "delve-crawl"

    def scenarios(self):
        usual = suite.adventures(st.sampled_from(RULES).flatmap(conflicts), ENTRIES)
        return usual | suite.adventures(conflicts("fate-of-bayern"), [CASTING, *ENTRIES[:2]])


@pytest.mark.parametrize("seed", [4, 5, 6])
def test_a_bystander_at_a_failing_roll_replays_alike(seed):
    """Whether its reserve is free must not rest on a roll that it made earlier."""
    fight = {
        "foes": [{"name": "F0", "zone": "A", "skills": {}}],
        "map": {"links": [["A", "B"], ["B", "C"], ["C", "D"]]},
        "objective": {"reach": "D", "within": 6},
    }
    sneak = {"action": {"skill": "Stealth", "difficulty": 1}, "on_loss": "next"}
    adventure = scenario(
        house_rules={"round_limit": 3},
        party=[{"name": name, "zone": "A", "skills": {}} for name in ("P0", "P1")],
        scenes=[fight | {"on_loss": "next"}, sneak, fight],
    )
    check_matchup(Matchup.of(adventure, Anything, "balanced"), seed, runs=1)
