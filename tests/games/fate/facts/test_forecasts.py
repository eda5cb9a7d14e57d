"""Facts that do the arithmetic, against an enumeration of all 6,561 opposed rolls."""

from collections import Counter
from itertools import product

import pytest
from fate_support import CERTAIN
from hypothesis import given
from hypothesis import strategies as st
from support import Table

from autoplay.engine.actors import TAKEN_OUT

ROLLS = Counter(map(sum, product((-1, 0, 1), repeat=4)))
GAPS = Counter()
for (mine, ways), (theirs, more) in product(ROLLS.items(), repeat=2):
    GAPS[mine - theirs] += ways * more / 81**2


def duel(attack=4, defense=3, hero=(), foe=(), **scene):
    """The foe has boxes 1 and 2 and slots 2, 4 and 6, so a hit of 15 takes it out."""
    party = [{"name": "Hero", "skills": {"Fight": attack}, **dict(hero)}]
    foes = [{"name": "Foe", "tier": "main", "skills": {"Athletics": defense}, **dict(foe)}]
    return Table(party=party, foes=foes, **scene)


def mean_hit(edge, rating=0, lethal=15):
    hits = {gap: min(max(gap + edge + rating, 0), lethal) for gap in GAPS if gap + edge >= 0}
    return sum(GAPS[gap] * hit for gap, hit in hits.items())


@given(st.integers(0, 8), st.integers(0, 8), st.integers(0, 4), st.integers(0, 4), st.booleans())
def test_an_attack(attack, defense, weapon, armor, frail):
    foe = {"armor": armor} | ({"consequences": []} if frail else {})
    table = duel(attack, defense, {"weapon": weapon}, foe)
    edge, rating, lethal = attack - defense, weapon - armor, 3 if frail else 15
    fatal = sum(p for gap, p in GAPS.items() if gap + edge >= max(lethal - rating, 0))
    routed = sum(p for gap, p in GAPS.items() if gap + edge <= -3)
    read = [
        table.fact("Foe", f, "Hero") for f in ("expected_harm", "take_out_chance", "boost_risk")
    ]
    expected = [10 * mean_hit(edge, rating, lethal), 100 * fatal, 100 * routed]
    assert read == pytest.approx(expected, abs=0.501)


@pytest.mark.parametrize(("allowed", "edge"), [(True, -1), (False, 3)])
def test_a_guard_who_may_step_in_is_reckoned_with(allowed, edge):
    party = [{"name": "Hero", "skills": {"Fight": 4}}]
    foes = [
        {"name": name, "tier": "main", "skills": {"Athletics": rank}}
        for name, rank in (("Ward", 1), ("Guard", 5))
    ]
    table = Table(party=party, foes=foes, house_rules={"defend_others": allowed})
    assert table.fact("Ward", "guarded_harm", "Hero") == round(10 * mean_hit(edge))


def test_banked_invokes_count_only_for_the_side_that_holds_them():
    table = duel(aspects=[{"name": "Fire", "party_invokes": 2}])
    assert (table.fact("Foe", "banked", "Hero"), table.fact("Hero", "banked", "Foe")) == (2, 0)
    assert table.fact("Foe", "invoked_harm", "Hero") == round(10 * mean_hit(1 + 4))


@pytest.mark.parametrize(
    ("stunt", "owner", "expected"),
    [
        ({"bonus": 2, "action": "attack"}, "hero", mean_hit(3)),
        ({"bonus": 2, "action": "attack", "applies": "50%"}, "hero", mean_hit(2)),
        ({"bonus": 2, "action": "attack", "cost": 1}, "hero", mean_hit(1)),
        ({"bonus": 2, "action": "defend"}, "foe", mean_hit(-1)),
        ({"on": "attacked", "negate": "attack"}, "foe", 0),
        ({"on": "attacked", "negate": "attack", "when": "me.stress > 0"}, "foe", mean_hit(1)),
    ],
)
def test_stunts_count(stunt, owner, expected):
    table = duel(**{owner: {"stunts": [{"name": "S", **stunt}]}})
    assert table.fact("Foe", "expected_harm", "Hero") == round(10 * expected)


def test_a_stunt_whose_condition_is_a_forecast_does_not_recur_for_ever():
    stunt = {"name": "S", "bonus": 2, "action": "attack", "when": "opponent.expected_harm > 0"}
    table = duel(hero={"stunts": [stunt]})
    assert table.fact("Foe", "expected_harm", "Hero") == round(10 * mean_hit(3))


def test_an_advantage():
    """At +4 against 2, of 81 rolls 66 succeed, 31 of those with style, and 10 tie for a boost."""
    table = duel(opposed_advantages="0%")
    assert table.fact("Hero", "setup_gain") == round(20 * (66 + 31 + 0.6 * 10) / 81)


def test_help_is_worth_the_chance_that_the_extra_shift_lands():
    party = [{"name": "Hero", "skills": {"Fight": 4}}, {"name": "Squire", "skills": {"Fight": 1}}]
    table = Table(party=party, foes=[{"name": "Foe", "skills": {"Athletics": 3}}])
    assert table.fact("Hero", "help_gain", "Squire") == round(10 * (mean_hit(2) - mean_hit(1)))
    assert table.fact("Squire", "help_gain", "Hero") == 0


def test_an_attack_counts_the_help_that_it_has():
    party = [
        {"name": name, "skills": {"Fight": 3, "Notice": n}} for name, n in (("A", 2), ("B", 1))
    ]
    table = Table(
        party=party,
        foes=[{"name": "Foe", "tier": "main", "skills": {"Athletics": 3}}],
        house_rules=CERTAIN,
    )
    table.play(("A", "help", "B"))
    assert table.fact("Foe", "expected_harm", "B") == pytest.approx(10 * mean_hit(1), abs=0.501)


@pytest.mark.parametrize(("area", "allies"), [("enemies", 0), ("zone", -2)])
def test_a_zone_attack_counts_everyone_whom_it_strikes(area, allies):
    blast = {"name": "Blast", "area": area}
    party = [
        {"name": "Hero", "skills": {"Fight": 4}, "stunts": [blast]},
        {"name": "Friend", "skills": {"Athletics": 4}},
    ]
    foes = [
        {"name": name, "tier": "main", "skills": {"Athletics": rank}}
        for name, rank in (("Slow", 1), ("Quick", 3))
    ]
    table = Table(party=party, foes=foes, house_rules=CERTAIN)
    table["Hero"].stunts[0].available = True
    expected = mean_hit(3) + mean_hit(1) + allies * mean_hit(0)
    assert table.fact("Slow", "zone_harm", "Hero") == round(10 * expected)


@pytest.mark.parametrize(("skill", "gain"), [("Shoot", mean_hit(0) - mean_hit(-1)), ("Fight", 0)])
def test_help_counts_only_for_the_attack_that_can_be_made(skill, gain):
    """The hero is better at Fight, but the foe is a zone away."""
    party = [
        {"name": "Hero", "skills": {"Fight": 4, "Shoot": 2}},
        {"name": "Friend", "skills": {skill: 1}},
    ]
    foes = [{"name": "Foe", "tier": "main", "zone": "Far", "skills": {"Athletics": 3}}]
    table = Table(party=party, foes=foes, map={"links": [["Near", "Far"]]})
    assert table.fact("Hero", "help_gain", "Friend") == round(10 * gain)


@pytest.mark.parametrize(("guard_zone", "edge"), [("Hall", 2 - 3 - 1), ("Vault", 99)])
def test_the_chance_to_sprint_past_a_guard_and_a_gate(guard_zone, edge):
    plan = {"links": [["Hall", "Vault"]], "obstacles": [{"between": ["Hall", "Vault"]}]}
    plan["obstacles"][0] |= {"difficulty": 1, "skill": "Athletics"}
    guard = {"zone": guard_zone, "skills": {"Fight": 3}}
    table = duel(
        hero={"skills": {"Athletics": 2}}, foe=guard, map=plan, objective={"reach": "Vault"}
    )
    expected = sum(p for gap, p in GAPS.items() if gap + edge >= 0)
    assert table.fact("Hero", "sprint_chance", "Hero") == round(100 * expected)


def test_the_chance_of_a_wound():
    """Boxes 1 and 2 take a hit of 2 at most."""
    table = duel(attack=4, defense=3)
    table["Foe"].opponent = table["Hero"]
    fact = table.game.vocabulary.groups["attack"]["wound_chance"]
    expected = sum(p for gap, p in GAPS.items() if gap + 1 >= 3)
    assert fact.read(table["Foe"], table["Foe"]) == round(100 * expected)


def test_a_sides_sums_leave_out_the_fallen():
    """Each of the party rolls +4, against a defense of +3 or an unopposed +2."""
    party = [{"name": name, "skills": {"Fight": 4}} for name in ("Hero", "Friend", "Fallen")]
    foes = [{"name": "Foe", "tier": "main", "skills": {"Athletics": 3}}]
    table = Table(party=party, foes=foes, house_rules={"opposed_advantages": "0%"})
    table["Fallen"].leave(TAKEN_OUT)
    # A tie is a boost, worth 0.6 of an invoke; a success is one invoke, and style two.
    invokes = sum(n * (0.6 * (d == -2) + (d > -2) + (d > 0)) for d, n in ROLLS.items()) / 81
    expected = {"harm": 2 * round(10 * mean_hit(1)), "shaping": 2 * round(20 * invokes)}
    groups = table.game.vocabulary.groups
    for group, reader in (("allies", table["Hero"]), ("enemies", table["Foe"])):
        assert {name: groups[group][name].read(reader, reader) for name in expected} == expected
    assert groups["allies"]["lost"].read(table["Hero"], table["Hero"]) == 1
