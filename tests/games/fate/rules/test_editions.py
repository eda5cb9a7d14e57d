"""Accelerated, Condensed and the Adversary Toolkit: their examples, and where they differ."""

from collections import Counter

import pytest
from fate_support import conflict, duel, line, who
from support import scenario

import autoplay
from autoplay.engine.actors import TAKEN_OUT

ATTACK = ("Ann", "attack")
STRIKE = ("Bob", "attack")
FAE, CONDENSED = "fate-accelerated", "fate-condensed"


def job(skill, difficulty):
    return {"tasks": [{"name": "Job", "skill": skill, "difficulty": difficulty}]}


class TestAccelerated:
    def test_ouch_damage(self):
        events = duel({"Forceful": 3}, {"Careful": 2}, rules=FAE).play(ATTACK, dice=[2, 1])
        assert (events.amounts("roll"), events.amounts("hit")) == ([5, 3], [2])

    def test_what_are_consequences(self):
        events = duel({"Forceful": 3}, rules=FAE).play(ATTACK, dice=[1, 0])
        assert (events.details("stress"), events.amounts("consequence")) == (["stress [2]"], [2])

    @pytest.mark.parametrize("kind", ["mook", "average"])
    def test_bad_guys(self, kind):
        thugs = duel(foe={"nameless": kind, "count": 4, "Forceful": 2}, rules=FAE)
        assert list(thugs["Bob"].body.boxes.values) == [1, 2]
        assert thugs.fact("Bob", "attack") == 2

    def test_a_group_is_never_frailer_than_one(self):
        tables = [duel(foe={"nameless": "good", "count": n}, rules=FAE) for n in (1, 2, 6)]
        assert [table.fact("Bob", "stress left") for table in tables] == [3, 3, 6]

    def test_a_mook_is_skilled_and_bad_at_things(self):
        mook = {"nameless": "mook", "skilled_at": ["attack", "Quick"], "bad_at": "defend"}
        table = duel(foe=mook, rules=FAE)
        assert table.play(STRIKE, dice=[-4, 0]).amounts("roll") == [2 + 2 - 4, 0]
        assert table.play(ATTACK, dice=[0, 0]).amounts("roll") == [0, 2 - 2]

    def test_one_track_takes_both_harms(self):
        bob = duel(rules=FAE, harm="mental")["Bob"]
        assert bob.mind is bob.body

    @pytest.mark.parametrize(("harm", "first"), [("physical", "Ann"), ("mental", "Bob")])
    def test_turn_order(self, harm, first):
        table = duel({"Quick": 1}, {"Careful": 1}, rules=FAE, harm=harm)
        assert table.finish_round().actors("wait")[0] == first

    @pytest.mark.parametrize(("fits", "roll"), [(1, "Flashy +3"), (0, "Clever +2")])
    def test_the_best_approach_may_not_fit(self, fits, roll):
        table = duel({"Flashy": 3, "Clever": 2}, rules=FAE, house={"approach_fit": "50%"})
        events = table.play(ATTACK, dice=[fits, 0, 0])  # nothing is rolled for the foe's approach
        assert events.details("roll")[0].startswith(roll)
        assert events.details("attack") == roll.split()[:1]

    @pytest.mark.parametrize(
        ("setting", "rolled"),
        [("approach_fit", ["Clever", "Quick"]), ("foes_approach_fit", ["Flashy", "Sneaky"])],
    )
    def test_each_side_has_its_own_approach_fit(self, setting, rolled):
        ann, bob = {"Flashy": 3, "Clever": 2}, {"Quick": 3, "Sneaky": 2}
        table = duel(ann, bob, rules=FAE, house={setting: "never"})
        rolls = table.play(ATTACK, dice=[0, 0]).details("roll")
        assert [roll.split()[0] for roll in rolls] == rolled

    def test_a_stunt_for_the_approach_that_does_not_fit_is_not_used(self):
        stunt = {"name": "Flourish", "bonus": 2, "skill": "Flashy", "action": "attack"}
        ann = {"Flashy": 3, "Clever": 2, "stunts": [stunt]}
        table = duel(ann, rules=FAE, house={"approach_fit": "never"})
        assert table.play(ATTACK, dice=[0, 0]).amounts("roll") == [2, 0]

    def test_the_next_best_must_be_able_to_do_the_job(self):
        table = duel({"Fight": 4, "Lore": 3}, house={"approach_fit": "never"})
        assert table.play(ATTACK, dice=[0, 0]).details("roll")[0].startswith("Fight +4")

    def test_help_needs_no_skill_and_stops_at_two(self):
        party = [who(name) for name in ("A", "B", "C", "Ann")]
        table = conflict(party, [who("Bob")], rules=FAE)
        helping = [(name, "help", "Ann") for name in "ABC"]
        assert table.play(*helping, ATTACK, dice=[0, 0]).amounts("teamwork") == [2]


@pytest.mark.parametrize(
    ("rules", "skill", "defended", "exploit", "tie", "failed", "payout", "full_defense"),
    [
        ("fate-core", "Fight", [], 1, (False, 1, 0), (True, 1), 0, True),
        (FAE, "Quick", ["Bob"], 0, (False, 1, 0), (True, 0), 0, False),
        (CONDENSED, "Fight", ["Bob"], 1, (True, 0, 1), (False, 1), 1, False),
    ],
)
def test_how_the_editions_differ(
    rules, skill, defended, exploit, tie, failed, payout, full_defense
):
    def table():
        aspects = ["Known", {"name": "Secret", "hidden": True}]
        return duel(
            {skill: 0},
            {"aspects": aspects, "trouble": "Known"},
            rules=rules,
            map=line("A", "B", "C"),
        )

    def secret(at):
        return at["Bob"].aspects.all[1]

    blocked = table().play(("Ann", "sprint", "C"), ("Bob", "block"), dice=[-3, 0])
    assert blocked.actors("boost") == defended

    known = table()
    known.play(("Ann", "exploit", "Known"), dice=[-1, 0])
    assert known.fact("Bob", "free invokes") == exploit

    tied = table()
    tied.play(("Ann", "exploit", "Secret"), dice=[0, 0])
    assert (secret(tied).hidden, secret(tied).party_invokes, tied.fact("Ann", "boosts")) == tie

    lost = table()
    lost.play(("Ann", "exploit", "Secret"), dice=[-1, 0])
    assert (secret(lost).hidden, secret(lost).foe_invokes) == failed

    hostile = table()
    hostile.play(ATTACK, ("Ann", "invoke", "Known"), dice=[0, 0])
    assert hostile.tally("Bob", "payout") == payout
    assert (("full defense", "Ann") in hostile.options("Ann")) is full_defense


class TestCondensed:
    def test_overcome(self):
        table = duel({"Investigate": 1}, rules=CONDENSED, objective=job("Investigate", 2))
        events = table.play(("Ann", "work"), dice=[2])
        assert (events.amounts("roll"), events.actors("done")) == ([3], ["Ann"])

    def test_create_an_advantage(self):
        table = duel({"Crafts": 1}, rules=CONDENSED, house={"advantage_difficulty": 3})
        events = table.play(("Ann", "shape scene"), dice=[3])
        assert (events.amounts("roll"), events.amounts("free invokes")) == ([4], [1])

    def test_attack_and_defend(self):
        assert duel({"Fight": 4}, rules=CONDENSED).play(ATTACK, dice=[-2, 0]).amounts("hit") == [2]

    def test_the_ghoul_fight(self):
        table = duel({"Athletics": 3}, {"Fight": 2, "aspects": ["Hungry"]}, rules=CONDENSED)
        assert table.play(STRIKE, dice=[2, -1]).details("stress") == ["physical stress [1][1]"]
        events = table.play(STRIKE, ("Bob", "invoke"), dice=[2, -2])
        assert (events.amounts("invoke"), events.amounts("hit")) == ([6], [5])
        assert (events.amounts("consequence"), events.amounts("stress")) == ([4], [1])
        events = table.play(STRIKE, ("Bob", "free invoke"), dice=[4, -4])
        assert (events.amounts("invoke"), events.amounts("hit")) == ([8], [9])
        assert table["Ann"].status == TAKEN_OUT

    def test_your_fate_points(self):
        party = [who(name) for name in ("Ann", "B", "C", "D")]
        table = conflict(party, [who("Bob", stress=[])], rules=CONDENSED)
        table.play(ATTACK, dice=[2, 0])
        table.play(("Bob", "concede"))
        assert (table.fact("Bob", "fate points"), table.tally("Bob", "payout")) == (4, 2)

    def test_ways_to_handle_multiple_targets(self):
        table = conflict([who("Ann", Fight=4)], [who(name) for name in "ABC"], rules=CONDENSED)
        assert table.play(("Ann", "split attack"), dice=[3, 0, 0, 0]).amounts("share") == [3, 2, 2]

    @pytest.mark.parametrize(("physique", "boxes"), [(0, 3), (1, 4), (2, 4), (3, 6), (5, 6)])
    def test_boxes(self, physique, boxes):
        assert duel(foe={"Physique": physique}, rules=CONDENSED).fact("Bob", "stress left") == boxes

    def test_each_actor_names_the_next_and_the_last_names_the_opener(self):
        table = conflict(
            [who("Ann"), who("Cy")], [who("Bob", Notice=5), who("Di")], rules=CONDENSED
        )
        assert table.finish_round().actors("wait") == ["Ann", "Cy", "Bob", "Di"]
        names = [("Ann", "name", "Di"), ("Di", "name", "Bob"), ("Cy", "name", "Bob")]
        assert table.play(*names).actors("wait") == ["Ann", "Di", "Bob", "Cy"]
        table.finish_round()
        assert table.finish_round().actors("wait") == ["Bob", "Ann", "Cy", "Di"]

    def test_a_tie_may_fail_for_a_boost(self):
        table = duel(rules=CONDENSED, objective=job("Lore", 0))
        events = table.play(("Ann", "work"), ("Ann", "fail for a boost"), dice=[0])
        assert (events.actors("done"), events.actors("boost")) == ([], ["Ann"])

    def test_teamwork_is_capped_at_the_leaders_skill(self):
        mob = {"nameless": "fair", "count": 6, "Fight": 2}
        assert duel(foe=mob, rules=CONDENSED).fact("Bob", "attack") == 4

    def test_full_defense_has_a_focus_and_a_boost_if_unused(self):
        table = conflict(
            [who("Ann"), who("Cy")], [who("Bob")], rules=CONDENSED, house={"full_defense": "action"}
        )
        table.play(("Ann", "full defense", "Cy"))
        assert table.play(("Bob", "attack", "Ann"), dice=[-1, 0]).amounts("roll") == [-1, 0]
        assert table.play(("Ann", "full defense", "Cy")).actors("boost") == []
        stepping_in = table.play(("Bob", "attack", "Cy"), ("Ann", "intervene"), dice=[0, 0])
        assert stepping_in.amounts("roll") == [0, 2]
        table.play(("Ann", "full defense", "Ann"))
        assert table.play(("Ann", "wait")).actors("boost") == ["Ann"]


class TestAdversaryToolkit:
    @pytest.mark.parametrize(("enforcers", "gun"), [(1, 2), (2, 3), (9, 4)])
    def test_grouping_fillers(self, enforcers, gun):
        raptor = {"quality": "good", "skills": {"Fight": 3, "Athletics": 1}}
        gunmen = {"quality": "fair", "skills": {"Shoot": 2}, "count": enforcers}
        bob = duel(foe={"filler": [raptor, gunmen]})["Bob"]
        assert [bob.skill_named(skill) for skill in ("fight", "shoot", "athletics")] == [3, gun, 1]

    @pytest.mark.parametrize(("hit", "left"), [(2, 3), (3, 2), (4, 2), (5, 1), (7, 1), (8, 0)])
    def test_the_track_is_two_two_three(self, hit, left):
        table = duel(
            {"Fight": hit}, {"filler": [{"quality": "good"}, {"quality": "fair", "count": 2}]}
        )
        table.play(ATTACK, dice=[0, 0])
        assert table["Bob"].members == left

    def test_a_hazard_attacks_cannot_be_attacked_and_can_be_disabled(self):
        turret = {"name": "Turret", "rating": 4, "weapon": 3, "disabled_by": "Crafts"}
        table = duel({"Crafts": 4, "Athletics": 3}, hazards=[turret])
        assert table.play(dice=[0, 0]).amounts("hit") == [4 - 3 + 3]
        assert {target for action, target in table.options("Ann") if action == "attack"} == {"Bob"}
        assert ("exploit", "Turret") in table.options("Bob") - table.options("Ann")
        table.play(("Ann", "disable"), dice=[1])
        table.finish_round()
        assert (table.finish_round().actors("wait"), table.game.over) == (["Ann", "Bob"], False)


class TestOtherDice:
    @staticmethod
    def first_hit(**house_rules):
        glass = {"stress": [], "consequences": []}
        fight = scenario(
            party=[who("Ann", Notice=1, **glass)],
            foes=[who("Bob", **glass)],
            house_rules={"round_limit": 1, **house_rules},
        )
        return autoplay.solve(fight, party="plain", foes="plain").win

    def test_d6_less_d6(self):
        assert self.first_hit(dice="d6-d6") == pytest.approx((1 - 146 / 1296) / 2)  # 4d6 = 14 ties

    def test_static_defense(self):
        assert self.first_hit(static_defense="foes") == pytest.approx(31 / 81)

    def test_the_deck_deals_every_card_once(self):
        table = duel(house={"dice": "deck", "reshuffle_after": 81})
        for _ in range(2):
            cards = Counter(
                table.game.rules.die.values[table.game.throw(table["Ann"])] for _ in range(81)
            )
            assert [cards[value] for value in range(-4, 5)] == [1, 4, 10, 16, 19, 16, 10, 4, 1]
