"""The conformance suite as an adventure inherits it: each run is long, so it plays fewer."""

import pytest
from conformance import EXAMPLES, Anything, Conforms
from hypothesis import given, settings
from hypothesis import strategies as st
from support import scenario

from autoplay.simulation.conformance import check_matchup
from autoplay.simulation.matchup import Matchup


@st.composite
def adventures(draw, fights, entries):
    """A generated fight, twice over, with other entries between. The first may also open it."""
    fight = draw(fights)
    whole = {key: fight.pop(key) for key in ("rules", "house_rules", "party")}
    whole["house_rules"]["round_limit"] = 3
    whole["party"][0].pop("arrives", None)
    before = draw(st.sampled_from([[], entries[0]]))
    between = draw(st.lists(st.sampled_from(entries), min_size=1, max_size=3, unique_by=id))
    middle = [entry for stretch in between for entry in stretch]
    return whole | {"scenes": [*before, fight | {"on_loss": "next"}, *middle, fight]}


class AdventureConforms(Conforms):
    def test_generated_scenarios(self):
        @settings(max_examples=EXAMPLES // 2)
        @given(self.scenarios(), st.sampled_from([Anything, "balanced"]), st.integers(0, 99))
        def check(document, party, seed):
            check_matchup(Matchup.of(scenario(**document), party, "balanced"), seed, runs=1)

        check()

    @pytest.mark.parametrize("strategy", ["balanced", "random"])
    def test_each_strategy_on_a_shipped_scenario(self, strategy):
        check_matchup(Matchup.of(self.shipped, strategy), seed=1, runs=1)
