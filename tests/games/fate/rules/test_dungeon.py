"""Dungeon of Fate, against its text and the rulings that fill its gaps."""

from functools import partial

import fate_support
import pytest
from fate_support import line, who
from support import CASES, scenario

import autoplay
from autoplay import InputError
from autoplay.engine.actors import ATTACHED
from autoplay.engine.decisions import Player
from autoplay.engine.journal import hand_over
from autoplay.games.fate.state.questions import Compel
from autoplay.simulation.matchup import Matchup

RULES = "dungeon-of-fate"
duel = partial(fate_support.duel, rules=RULES)
conflict = partial(fate_support.conflict, rules=RULES)
ATTACK = ("Ann", "attack")
STRIKE = ("Bob", "attack")


def left_over(table, *choices, dice):
    """The choices that the rules never offered."""
    with pytest.raises(AssertionError, match="never used"):
        table.play(*choices, dice=dice)
    return table.script


class TestAspects:
    def test_a_fate_point_for_each_aspect_and_no_pool(self):
        foes = [who("Bob", aspects=list("xy")), who("Mob", nameless="fair", aspects=["z"])]
        table = conflict([who("Ann", aspects=list("abc"))], foes)
        assert [table.fact(name, "fate points") for name in ("Ann", "Bob", "Mob")] == [3, 2, 0]
        assert len(table.scenario.rules.settings.skills) == 20

    @pytest.mark.parametrize(
        "again", ["Foe 2", "Ally 2", "Zone 2", "Scene 2", "Campaign 2", "Own 1"]
    )
    def test_one_tag_from_each_scope_and_any_of_ones_own(self, again):
        def two(word):
            return [f"{word} 1", f"{word} 2"]

        table = conflict(
            [
                who("Ann", aspects=two("Own"), trouble=False, fate_points=10),
                who("Cy", aspects=two("Ally"), trouble=False),
            ],
            [who("Bob", aspects=two("Foe"))],
            aspects=two("Scene"),
            campaign_aspects=two("Campaign"),
            map={"zones": "A", "aspects": {"A": two("Zone")}},
        )
        allowed = [*two("Own"), "Foe 1", "Ally 1", "Zone 1", "Scene 1", "Campaign 1"]
        bids = [("Ann", "invoke", name) for name in [*allowed, again]]
        assert left_over(table, ATTACK, *bids, dice=[-4, 4]) == bids[-1:]
        assert table.tally("Bob", "shifts_taken") == 7 * 2 - 8
        assert (table.tally("Bob", "payout"), table.tally("Cy", "payout")) == (1, 1)

    def test_a_free_tag_uses_up_its_scope(self):
        table = duel({"fate_points": 3}, {"aspects": ["Slow"]})
        table.play(("Ann", "create advantage"), dice=[4, 0])
        assert table.fact("Bob", "free invokes", "Ann") == 1  # style earns no second
        paid = ("Ann", "invoke", "Slow")
        assert left_over(table, ATTACK, ("Ann", "free invoke"), paid, dice=[0, 0]) == [paid]

    def test_ties(self):
        table = duel()
        assert table.play(ATTACK, dice=[0, 0]).actors("boost") == []
        assert table.play(("Ann", "create advantage"), dice=[0, 0]).amounts("free invokes") == []
        assert table.play(("Ann", "prepare"), dice=[1]).amounts("free invokes") == [1]

    @pytest.mark.parametrize(
        ("action", "answer", "points", "stalled", "penalty"),
        [
            ("stall", "accept", (1, 3), True, 0),
            ("hinder", "accept", (1, 3), False, 2),
            ("hinder", "refuse", (3, 1), False, 0),
            ("compel scene", "accept", (1, 2), False, 2),
            ("compel scene", "refuse", (3, 2), False, 0),
        ],
    )
    def test_compels(self, action, answer, points, stalled, penalty):
        table = duel(
            {"fate_points": 2},
            {"aspects": ["Vain", "Slow"]},
            aspects=["Dark"],
            house={"compel_chance": "always"},
        )
        table.play(("Ann", action), ("Bob", answer))
        bob = table["Bob"]
        assert ((table["Ann"].fate_points, bob.fate_points), bob.stalled, bob.penalty) == (
            points,
            stalled,
            penalty,
        )

    def test_without_a_point_one_can_neither_propose_nor_refuse(self):
        table = duel({"aspects": ["Rash"], "fate_points": 0}, {"aspects": ["Vain"]})
        assert table.options("Ann", "compel") == {("pass", "Ann")}
        table.game.question = Compel(stalls=False, gm_answers=False)
        assert table.options("Ann", "compelled") == {("accept", "Ann")}


class TestSpin:
    def table(self):
        table = conflict(
            [who("Cy", Perception=2), who("Ann")], [who("Bob", Perception=3, actions=2)]
        )
        assert table.play(("Bob", "attack", "Ann"), dice=[-3, 0]).actors("spin") == ["Ann"]
        return table

    def test_an_ally_spends_it_for_one(self):
        events = self.table().play(("Cy", "attack"), ("Cy", "free invoke"), dice=[0, 0])
        assert events.amounts("hit") == [1]

    def test_it_lapses_before_the_defenders_own_attack(self):
        spend = ("Ann", "free invoke")
        assert left_over(self.table(), ATTACK, spend, dice=[0, 0]) == [spend]

    def test_one_a_roll_and_never_a_reroll(self):
        table = conflict([who("Ann")], [who(name, Perception=1) for name in ("A", "B", "C")])
        table.play(("A", "attack"), ("B", "attack"), dice=[-3, 0, -3, 0])
        spend = ("Ann", "free invoke")
        assert left_over(table, ("C", "attack"), spend, spend, dice=[2, 0]) == [spend]
        reroll = ("Cy", "free reroll")
        assert left_over(self.table(), ("Cy", "attack"), reroll, dice=[0, 0]) == [reroll]


class TestHarm:
    def test_stress_rolls_up_and_consequences_come_off_first(self):
        table = duel({"Steel": 2})
        marks = [table.play(ATTACK, dice=[0, 0]) for _ in range(3)]
        assert [each.details("stress") for each in marks] == [
            ["Health [2]"],
            ["Health [3]"],
            ["Health [1]"],
        ]
        assert marks[2].details("consequence") == ["minor consequence"]

    @pytest.mark.parametrize(("per_hit", "largest"), [(0, 10), (1, 7)])
    def test_the_largest_hit(self, per_hit, largest):
        for hit in (largest, largest + 1):
            table = duel({"Steel": hit}, house={"consequences_per_hit": per_hit})
            assert table.fact("Bob", "capacity") == largest
            table.play(ATTACK, dice=[0, 0])
            assert table["Bob"].standing is (hit == largest)

    def test_presence_attacks_composure(self):
        events = duel(
            {"Intimidation": 3},
            {"Resolve": 1, "Steel": 5},
            harm="mental",
            house={"order_skills": {"mental": []}},
        ).play(ATTACK, dice=[0, 0])
        assert events.details("stress") == ["Composure [2]"]

    @pytest.mark.parametrize(
        ("hits", "taken"),
        [
            ([3], [1]),
            ([4], [2]),
            ([7], [2]),
            ([20], [4]),
            ([1, 1, 1, 1], [1, 2, 4]),
            ([8, 1, 4, 4], [4, 1, 2]),
        ],
    )
    def test_stressless_bands_roll_up(self, hits, taken):
        table = duel({"Steel": 10}, rules="dungeon-of-fate-stressless")
        found = []
        for hit in hits:
            table["Ann"].penalty = 10 - hit
            found += table.play(ATTACK, dice=[0, 0]).amounts("consequence")
        assert (found, table["Bob"].standing) == (taken, len(hits) < 4)

    @pytest.mark.parametrize(("hit", "bonus"), [(1, 2), (4, 3), (8, 4)])
    def test_stressless_tags_grow(self, hit, bonus):
        table = duel({"Steel": hit}, rules="dungeon-of-fate-stressless")
        table.play(ATTACK, dice=[0, 0])
        assert table.play(ATTACK, ("Ann", "free invoke"), dice=[0, 0]).amounts("invoke") == [
            hit + bonus
        ]

    def test_three_other_sizes_keep_their_grades(self):
        slots = duel(house={"consequences": [2, 4, 6]})["Bob"].sheet.slots
        assert [slot.name.split()[0] for slot in slots] == ["minor", "moderate", "severe"]

    def test_conceding_pays_nothing(self):
        assert duel().play(("Ann", "concede")).amounts("concede") == [0]


class TestTurns:
    def test_full_defense_is_declared_first_and_costs_the_turn(self):
        table = duel(foe={"Perception": 1})
        assert table.play(("Ann", "full defense"), STRIKE, dice=[0, 0]).amounts("roll") == [0, 2]
        assert table.finish_round().actors("wait") == []
        assert table.play(STRIKE, dice=[0, 0]).amounts("roll") == [0, 0]
        assert ("full defense", "Ann") not in table.options("Ann")

    @pytest.mark.parametrize(
        ("border", "shifts", "zone"),
        [(None, -2, 1), (None, 2, 2), (None, 4, 3), (2, 2, 0), (2, 3, 1), (2, 4, 2)],
    )
    def test_a_sprint_spends_shifts_on_zones_and_borders(self, border, shifts, zone):
        borders = [{"between": ["A", "B"], "difficulty": border}] if border else []
        table = duel(foe={"zone": "D"}, map=line(*"ABCD", obstacles=borders))
        table.play(("Ann", "charge"), dice=[shifts])
        assert table["Ann"].zone == zone

    def test_thrown_steel_is_dodged_and_not_parried(self):
        table = duel(
            {"Steel": 3, "ranges": {"Steel": 1}}, {"Steel": 5, "zone": "B"}, map=line("A", "B")
        )
        assert table.play(ATTACK, dice=[0, 0]).amounts("roll") == [3, 0]
        assert table.play(("Ann", "approach"), ATTACK, dice=[0, 0]).amounts("roll") == [3, 5]


class TestMinions:
    @pytest.mark.parametrize(
        ("count", "bonus"), [(1, 0), (2, 1), (3, 1), (4, 2), (6, 2), (7, 3), (10, 4), (30, 4)]
    )
    def test_group_bonus(self, count, bonus):
        assert (
            duel(foe={"nameless": "fair", "count": count, "Steel": 2}).fact("Bob", "attack")
            == 2 + bonus
        )

    def test_the_bonus_goes_on_every_skill(self):
        table = duel({"Archery": 3, "Perception": 5}, {"nameless": "fair", "count": 7})
        assert table.play(ATTACK, dice=[0, 0]).amounts("roll") == [3, 3]

    def test_an_objective_waits_for_attached_minions_to_fall(self):
        guards = who("Guards", nameless="average", count=2, attached_to="Bob")
        table = conflict([who("Ann")], [who("Bob"), guards], objective={"take_out": "Guards"})
        table.finish_round()
        assert not table.game.over
        table.play(ATTACK, dice=[3, 0])
        assert table.game.over

    def test_four_stress_removes_two_fair_minions(self):
        table = duel({"Steel": 4 + 1}, {"nameless": "fair", "count": 3})  # three defend at +1
        table.play(ATTACK, dice=[0, 0])
        assert table["Bob"].members == 1

    def test_attached_minions_lend_their_numbers_and_take_hits_first(self):
        guards = who("Guards", nameless="average", count=4, attached_to="Bob")
        table = conflict([who("Ann", Steel=7)], [who("Bob"), guards])
        events = table.play(ATTACK, dice=[0, 0])
        assert (events.amounts("roll"), events.actors("hit"), events.amounts("hit")) == (
            [7, 2],
            ["Guards", "Bob"],
            [5, 1],
        )


def attack_total(ann, **scene):
    return duel(ann, **scene).play(ATTACK, dice=[0, 0]).amounts("roll")[0]


@pytest.mark.parametrize(
    ("interaction", "totals"),
    [
        ("limited_by", [1, 3, 3]),
        ("modified_by", [2, 3, 4]),
        ("reduced_by", [2, 3, 3]),
        ("amplified_by", [3, 3, 4]),
    ],
)
def test_skill_interactions(interaction, totals):
    mounted = [{"name": "Mounted", "skill": "Steel", interaction: "Ride", "side": "party"}]
    assert [
        attack_total({"Steel": 3, "Ride": ride}, modifiers=mounted) for ride in (1, 3, 5)
    ] == totals


class TestBoons:
    def test_focus(self):
        assert attack_total({"Steel": 3, "boons": {"boon": "focus", "skill": "Melee"}}) == 4

    def test_specialty_works_only_on_maneuvers_against_others(self):
        table = duel({"Guile": 3, "boons": {"boon": "specialty", "skill": "Guile"}})
        assert table.play(("Ann", "create advantage"), dice=[0, 0]).amounts("roll")[0] == 5
        assert table.play(("Ann", "prepare"), dice=[0]).amounts("roll") == [3]

    def test_specialty_in_assessments(self):
        boon = {"boon": "specialty", "skill": "Perception", "action": "discover"}
        table = duel({"Perception": 3, "boons": boon}, aspects=[{"name": "Trap", "hidden": True}])
        assert table.play(("Ann", "exploit"), dice=[0]).amounts("roll") == [5]
        assert table.play(("Ann", "create advantage"), dice=[0, 0]).amounts("roll")[0] == 3

    def test_substitution_brings_the_other_skills_range(self):
        boon = {"boon": "substitution", "use": "Gnosis", "instead_of": "Archery"}
        assert attack_total({"Gnosis": 4, "boons": boon}, foe={"zone": "C"}, map=line(*"ABC")) == 4

    @pytest.mark.parametrize(
        ("boons", "total"), [([], 1), ([{"boon": "ease", "ignore": "improvised"}], 3)]
    )
    def test_ease(self, boons, total):
        penalty = [{"name": "Improvised", "skill": "Steel", "bonus": -2}]
        assert attack_total({"Steel": 3, "boons": boons}, modifiers=penalty) == total

    def test_item(self):
        parts = [{"skill": "Steel", "action": "attack"}] * 2 + [{"aspect": "Unwieldy"}]
        table = duel(
            {
                "Steel": 1,
                "fate_points": 1,
                "boons": {"boon": "item", "name": "Maul", "parts": parts},
            }
        )
        events = table.play(ATTACK, ("Ann", "invoke", "Unwieldy"), dice=[0, 0])
        assert events.amounts("hit") == [1 + 2 + 2]
        assert table.play(STRIKE, dice=[0, 0]).amounts("roll") == [0, 1]

    def test_heritage(self):
        boon = {"boon": "heritage", "name": "Dwarf", "parts": [{"skill": "Craft"}]}
        table = duel({"Knowledge": 2, "boons": boon})
        assert table.play(("Ann", "prepare"), dice=[0]).amounts("roll") == [3]

    def test_unusual_costs_a_point(self):
        boon = {"boon": "unusual", "negate": "gang-up"}
        table = duel(
            {"fate_points": 1, "boons": boon}, {"nameless": "average", "count": 7, "Steel": 1}
        )
        assert table.play(STRIKE, ("Ann", "use", "Unusual"), dice=[0, 0]).amounts("roll") == [1, 0]
        assert table.play(STRIKE, dice=[0, 0]).amounts("roll") == [4, 0]

    def test_denying_the_gang_up_covers_attached_minions_and_spares_a_lone_foes_dice(self):
        ann = who("Ann", stunts={"negate": "gang-up"})
        guards = who("Guards", nameless="average", count=4, attached_to="Bob")
        assert conflict([ann], [who("Bob"), guards]).play(STRIKE, dice=[1, 0]).amounts("hit") == [1]
        blast = conflict([ann], [who("Bob", zone_attack=True)])
        assert blast.play(("Bob", "zone attack"), dice=[2, 0]).amounts("hit") == [2]

    def test_gnosis_magic_costs_a_point_a_roll(self):
        table = duel({"Gnosis": 4, "Steel": 1, "fate_points": 2, "magic": "always"})
        assert table.play(ATTACK, dice=[0, 0]).amounts("roll")[0] == 4
        assert table.play(STRIKE, ("Ann", "use", "Gnosis magic"), dice=[3, 0]).amounts("roll") == [
            3,
            4,
        ]
        assert table.play(ATTACK, dice=[0, 0]).amounts("roll")[0] == 1


class TestCompanions:
    @staticmethod
    def with_wolf(**advances):
        wolf = {"name": "Wolf", "skills": {"Steel": 2, "Physique": 1}, **advances}
        return duel(
            {"Steel": 1, "Physique": 3, "fate_points": 1, "companions": wolf}, map=line(*"ABC")
        )

    def test_attached_it_amplifies_only_the_skills_that_it_has_higher(self):
        table = self.with_wolf()
        assert table.play(ATTACK, dice=[0, 0]).amounts("roll")[0] == 2
        assert table.play(("Ann", "sprint", "C"), dice=[0]).amounts("roll") == [3]
        assert ("attack", "Wolf") not in table.options("Bob")

    @pytest.mark.parametrize(("independent", "points"), [(False, 0), (True, 1)])
    def test_acting_alone_costs_a_point_unless_independent(self, independent, points):
        table = self.with_wolf(independent=independent)
        assert table.play(("Ann", "detach"), ATTACK, dice=[0, 0]).amounts("roll")[0] == 1
        assert table.play(("Wolf", "attack"), dice=[0, 0]).amounts("hit") == [2]
        table.play(("Wolf", "attach"))
        assert (table["Ann"].fate_points, table["Wolf"].status) == (points, ATTACHED)

    @pytest.mark.parametrize(("quality", "capacity"), [(1, 1), (2, 3), (3, 7)])
    def test_quality_gives_consequences_and_no_stress(self, quality, capacity):
        assert self.with_wolf(quality=quality).fact("Wolf", "capacity") == capacity

    @pytest.mark.parametrize(("quantity", "count"), [(0, 1), (1, 3), (2, 6)])
    def test_quantity(self, quantity, count):
        assert len(self.with_wolf(quantity=quantity)["Ann"].followers) == count

    @pytest.mark.parametrize("communication", [False, True])
    def test_it_takes_communication_to_set_up_an_advantage(self, communication):
        table = self.with_wolf(communication=communication)
        table.play(("Ann", "detach"))
        assert (("create advantage", "Bob") in table.options("Wolf")) is communication


def breaches(**sheet):
    party = [{"name": "Ann", "aspects": ["Tie"], **sheet}]
    return scenario(rules=RULES, party=party, foes=[who("Bob", Steel=9)]).prepared.breaches


def boon(kind, **keys):
    return {"boon": kind, "aspect": "Tie", **keys}


def wolf(skills, **advances):
    names = ["Steel", "Physique", "Perception", "Stealth", "Thews"]
    return {
        "name": "Wolf",
        "aspect": "Tie",
        "skills": dict(zip(names, skills, strict=False)),
        **advances,
    }


ATTACK_BONUS = {"skill": "Steel", "action": "attack"}


@pytest.mark.parametrize(
    ("sheet", "complaint"),
    [
        ({"aspects": list("abcdefghijk")}, "11 aspects"),
        ({"boons": [boon("unusual", bonus=1)] * 6}, "6 boons"),
        ({"skills": {"Steel": 5, "Thews": 5}}, "2 at +5"),
        ({"skills": {"Steel": 6}}, "1 at +6"),
        ({"boons": {"boon": "focus", "skill": "Art"}}, "not tied"),
        ({"boons": [boon("focus", skill="Art")] * 2}, "two Focus boons"),
        ({"boons": boon("focus", skill="Art", bonus=2)}, "gives +2"),
        (
            {
                "boons": boon(
                    "item", parts=[{"skill": s} for s in ("Art", "Ride", "Guile", "Means")]
                )
            },
            "4 improvements",
        ),
        (
            {"boons": boon("item", parts=[ATTACK_BONUS, ATTACK_BONUS, {"skill": "Art"}])},
            "must be an aspect",
        ),
        ({"boons": boon("heritage", parts=[ATTACK_BONUS])}, "may not help in combat"),
        (
            {"companions": wolf([3, 2, 1], independent=True, communication=True)},
            "5 advances, where 4",
        ),
        ({"companions": wolf([3, 2, 1], quantity=1)}, "Quality 3, where 2"),
        ({"companions": wolf([2, 1, 1])}, "2 at +1"),
        ({"companions": wolf([2, 2, 1, 1], breadth=1)}, "2 at +2"),
    ],
)
def test_check_reports_a_broken_limit(sheet, complaint):
    [found] = breaches(**sheet)
    assert complaint in found


def test_sheets_within_the_limits_pass():
    assert breaches(companions=wolf([2, 1, 1], breadth=1)) == []
    assert breaches(companions=wolf([2, 2, 1, 1, 1], breadth=2, independent=True, boons=2)) == []
    assert (
        breaches(boons=boon("item", parts=[ATTACK_BONUS, ATTACK_BONUS, {"aspect": "Slow"}])) == []
    )


def test_magic_needs_rules_that_have_it():
    with pytest.raises(InputError, match="no magic_skill"):
        fate_support.duel({"magic": "always"})


def test_the_bids_on_offer_are_the_same_once_other_players_take_over():
    """Lookahead names a move by its place among them, and hands over in the middle of a roll."""
    offers = []

    class Spendthrift(Player):
        def prepare(self, decision, me):
            return True

        def choose(self, decision, me):
            if decision.name != "invoke":
                return usual[me.index].choose(decision, me)
            before = [(each.action, each.target) for each in decision.options(me)]
            hand_over(me.scene(), self, [actor.answered for actor in me.scene().actors])
            offers.append(before == [(each.action, each.target) for each in decision.options(me)])
            paid = [each for each in decision.options(me) if each.action.name == "invoke"]
            return paid[-1] if paid else None

    game = Matchup.of(CASES / "bench-dungeon.toml", "balanced", "balanced").new_game()
    usual = [actor.player for actor in game.actors]
    game.assign_players([Spendthrift("spendthrift", actor.player) for actor in game.actors])
    for run in range(3):
        game.reset(1, run)
        while not game.over:
            game.advance()
    assert len(offers) > 100
    assert all(offers)


def test_a_maneuver_on_the_scene_is_a_simple_action():
    scene = scenario(rules=RULES, party=[who("Ann", Knowledge=3)], foes=[who("Bob", Resolve=3)])
    schemer = {"extends": "plain", "fate": {"turn": ["shape scene"]}}
    events = autoplay.stress(scene, party=schemer, foes="plain", runs=10, events=True).events
    assert events.filter(kind="create advantage").height > 20
    assert events.filter(kind="interfere").is_empty()
