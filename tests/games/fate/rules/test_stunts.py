"""Each effect, trigger, condition and limit of the stunt vocabulary changes a result."""

import json
import re

import pytest
from fate_scenarios import LIBRARY
from fate_support import conflict, duel, line, who
from support import scenario

import autoplay
from autoplay.engine.actors import CONCEDED, TAKEN_OUT

ATTACK = ("Ann", "attack")
STRIKE = ("Bob", "attack")
USE = ("Ann", "use", "S")


def having(stunt, ann=None, bob=None, **scene):
    return duel({"stunts": [{"name": "S", **stunt}], **(ann or {})}, bob, **scene)


def named(stunt, ann=None, bob=None, **scene):
    return duel({"stunts": [{"name": stunt, "applies": "always"}], **(ann or {})}, bob, **scene)


class TestOnARoll:
    @pytest.mark.parametrize(
        ("condition", "attack", "defense"),
        [
            ({}, 2, 2),
            ({"action": "attack"}, 2, 0),
            ({"skill": "Shoot"}, 0, 0),
            ({"against": "Fight", "action": "defend"}, 0, 2),
            ({"against": "Shoot"}, 0, 0),
            ({"when": "opponent.stress > 0"}, 0, 0),
            ({"applies": "never"}, 0, 0),
        ],
    )
    def test_a_bonus_and_its_conditions(self, condition, attack, defense):
        table = having({"bonus": 2, **condition})
        assert table.play(ATTACK, dice=[0, 2]).amounts("roll")[0] == attack
        assert table.play(STRIKE, dice=[0, 0]).amounts("roll")[1] == defense

    def test_a_percentage_is_rolled_each_time(self):
        table = having({"bonus": 2, "applies": "50%"})
        assert [table.play(ATTACK, dice=[fits, -1, 1]).amounts("roll")[0] for fits in (1, 0)] == [
            1,
            -1,
        ]

    def test_a_bonus_for_allies(self):
        party = [
            who("Ann", stunts={"bonus": 1, "to": "allies"}),
            who("Cy"),
            who("Di", zone="B", Shoot=0),
        ]
        table = conflict(party, [who("Bob")], map=line("A", "B"))
        totals = [
            table.play((each["name"], "attack"), dice=[-1, 0]).amounts("roll")[0] for each in party
        ]
        assert totals == [-1, 0, -1]

    def test_weapon_and_armor(self):
        table = having({"weapon": 2, "armor": 1})
        assert table.play(ATTACK, dice=[0, 0]).amounts("hit") == [2]
        assert table.play(STRIKE, dice=[2, 0]).amounts("hit") == [1]

    def test_a_condition_on_the_roll_waits_for_the_bidding(self):
        table = named("Sniper", {"Shoot": 1, "aspects": ["Aim"]})
        assert table.play(ATTACK, dice=[0, 0]).amounts("hit") == [1]
        assert table.play(ATTACK, ("Ann", "invoke", "Aim"), dice=[0, 0]).amounts("hit") == [
            1 + 2 + 2
        ]

    def test_another_skill_attacks(self):
        events = named("Mind Games", {"Deceive": 3}, harm="mental").play(ATTACK, dice=[-1, 0])
        assert events.details("stress") == ["mental stress [2]"]

    def test_another_skill_defends_until_first_hurt(self):
        table = named("Armor of Fear", {"Provoke": 3})
        assert [table.play(STRIKE, dice=[4, 0]).amounts("hit") for _ in range(2)] == [[1], [4]]

    def test_another_skill_overcomes(self):
        table = having({"use": "Will", "instead_of": "Athletics"}, {"Will": 3}, map=line(*"ABC"))
        assert table.play(("Ann", "sprint", "C"), dice=[0]).amounts("roll") == [3]

    @pytest.mark.parametrize(
        ("outcome", "dice", "hit", "boosts"),
        [
            ("tie succeeds", 0, [1], []),
            ("failure ties", -3, [], ["Ann"]),
            ("success has style", 1, [3], []),
            ("tie succeeds", 2, [2], []),
        ],
    )
    def test_an_outcome_changes_tier(self, outcome, dice, hit, boosts):
        events = having({"outcome": outcome}).play(ATTACK, dice=[dice, 0])
        assert (events.amounts("hit"), events.actors("boost")) == (hit, boosts)

    def test_take_the_blow_costs_a_shift_on_a_tie(self):
        assert named("Take the Blow", {"Physique": 3}).play(STRIKE, dice=[3, 0]).amounts("hit") == [
            1
        ]


class TestTheChoiceOfSkill:
    """A bonus on a lesser skill makes it the one to roll."""

    APPROACHES = {"Forceful": 3, "Flashy": 2}

    @pytest.mark.parametrize(
        ("action", "choice", "place"),
        [
            ("attack", ATTACK, 0),
            ("defend", STRIKE, 1),
            ("create advantage", ("Ann", "create advantage"), 0),
        ],
    )
    def test_always(self, action, choice, place):
        stunt = {"bonus": 2, "skill": "Flashy", "action": action}
        table = having(stunt, self.APPROACHES, rules="fate-accelerated")
        assert table.play(choice, dice=[0, 0]).amounts("roll")[place] == 4

    @pytest.mark.parametrize(("fits", "roll"), [(1, "Flashy +2, bonus +2"), (0, "Forceful +3,")])
    def test_the_fiction_rules_once_and_before_the_choice(self, fits, roll):
        stunt = {"bonus": 2, "skill": "Flashy", "action": "attack", "applies": "50%"}
        table = having(stunt, self.APPROACHES, rules="fate-accelerated")
        assert table.play(ATTACK, dice=[fits, 0, 0]).details("roll")[0].startswith(roll)

    def test_a_penalty_makes_another_skill_better(self):
        mud = [{"name": "Mud", "bonus": -2, "skill": "Athletics"}]
        table = duel({"Athletics": 3, "Fight": 2}, modifiers=mud)
        assert table.play(STRIKE, dice=[0, 0]).amounts("roll")[1] == 2

    @pytest.mark.parametrize("step", [1, -1])
    def test_the_order_on_the_sheet_does_not_matter(self, step):
        stunts = [{"use": "Lore", "against": "Fight"}, {"use": "Will", "against": "Fight"}]
        stunts += [{"bonus": 1, "on": "attacked"}, {"armor": 2, "on": "attacked"}]
        table = duel({"Lore": 2, "Will": 4, "stunts": stunts[::step]}, {"Fight": 8})
        assert table.play(STRIKE, dice=[0, 0]).amounts("hit") == [8 - 4 - 1 - 2]


class TestLimits:
    @pytest.mark.parametrize(
        ("limit", "uses"), [({"cost": 2}, 1), ({"per_scene": 1}, 1), ({"per_session": 2}, 2)]
    )
    def test_a_limit(self, limit, uses):
        table = having({"bonus": 2, **limit})
        for _ in range(uses):
            assert table.play(ATTACK, USE, dice=[-2, 0]).amounts("roll")[0] == 0
        assert table["Ann"].fate_points == 3 - limit.get("cost", 0)
        with pytest.raises(AssertionError, match="never used"):
            table.play(ATTACK, USE, dice=[0, 0])

    def test_plain_uses_only_what_is_free(self):
        stunts = [
            {"name": "Free", "bonus": 1},
            {"name": "Dear", "bonus": 9, "per_scene": 1},
            "Riposte",
            "I've read about that",
        ]
        fight = scenario(party=[who("Ann", Lore=5, stunts=stunts)], foes=[who("Bob")])
        used = autoplay.stress(fight, party="plain", runs=20, jobs=1).abilities.filter(runs=0)
        assert used["ability"].to_list() == ["Dear", "Riposte", "I've read about that"]


class TestAfterARoll:
    def test_riposte_replaces_the_boost(self):
        events = named("Riposte").play(STRIKE, ("Ann", "use", "Riposte"), dice=[-3, 0])
        assert (events.actors("hit"), events.amounts("hit"), events.actors("boost")) == (
            ["Bob"],
            [2],
            [],
        )
        assert named("Riposte").play(STRIKE, dice=[-3, 0]).actors("boost") == ["Ann"]

    def test_heavy_hitter_turns_the_boost_into_an_aspect(self):
        table = named("Heavy Hitter")
        events = table.play(
            ATTACK, ("Ann", "trade for boost"), ("Ann", "use", "Heavy Hitter"), dice=[3, 0]
        )
        assert (
            events.amounts("hit"),
            events.actors("boost"),
            table.fact("Bob", "free invokes", "Ann"),
        ) == ([2], [], 1)

    @pytest.mark.parametrize(
        ("on", "dice", "boosts"),
        [
            ("success", 0, 1),
            ("success", 1, 1),
            ("success", -1, 0),
            ("style", 2, 0),
            ("style", 3, 1),
        ],
    )
    def test_success_and_style(self, on, dice, boosts):
        table = having({"place": "boost", "on": on})
        table.play(ATTACK, dice=[dice, 0])
        assert table.fact("Ann", "boosts") == boosts

    def test_a_further_free_invoke(self):
        table = having({"place": "invoke"})
        table.play(("Ann", "create advantage"), dice=[1, 0])
        assert table.fact("Bob", "free invokes", "Ann") == 2

    @pytest.mark.parametrize(
        ("bob", "hit", "taken"), [({}, 4, 0b010), ({}, 8, 0b101), ({"consequences": [6]}, 8, None)]
    )
    def test_killing_stroke(self, bob, hit, taken):
        table = having({"worsen": True}, {"Fight": hit}, bob)
        table.play(ATTACK, dice=[0, 0])
        assert table["Bob"].taken == taken if taken else table["Bob"].status == TAKEN_OUT

    def test_a_taunt_draws_the_next_attack_for_a_free_invoke(self):
        table = conflict(
            [who("Ann", Provoke=1, stunts="Provoke Violence"), who("Cy")], [who("Bob")]
        )
        table.play(("Ann", "create advantage"), ("Ann", "use", "Provoke Violence"), dice=[0, 0])
        assert {target for action, target in table.options("Bob") if action == "attack"} == {"Ann"}
        assert table.fact("Bob", "free invokes", "Ann") == 0
        table.finish_round()
        assert ("attack", "Cy") in table.options("Bob")


class TestWhenAttackedOrHarmed:
    def test_bodyguard(self):
        table = conflict([who("Ann", stunts="Bodyguard"), who("Cy")], [who("Bob")])
        events = table.play(("Bob", "attack", "Cy"), ("Ann", "use", "Bodyguard"), dice=[3, 0])
        assert (events.actors("hit"), events.amounts("hit")) == (["Ann"], [2])

    def test_mook_shield(self):
        table = conflict(
            [who("Ann")], [who("Bob", stunts="Mook Shield"), who("Mob", nameless="good")]
        )
        assert table.play(ATTACK, ("Bob", "use", "Mook Shield"), dice=[1, 0]).actors("hit") == [
            "Mob"
        ]

    def test_negating_an_attack(self):
        table = having({"negate": "attack", "per_scene": 1})
        assert table.play(STRIKE, USE).amounts("roll") == []

    def test_negating_an_advantage_leaves_a_boost(self):
        table = having({"negate": "advantage"})
        events = table.play(("Bob", "create advantage"), dice=[3, 0])
        assert (events.amounts("free invokes"), events.actors("boost")) == ([], ["Bob"])

    @pytest.mark.parametrize(
        ("stunt", "hits"),
        [
            ({"negate": "hit"}, []),
            ({"armor": 2, "on": "harmed"}, [1]),
            ({"hit": 1, "on": "harmed"}, [1, 3]),
        ],
    )
    def test_when_harmed(self, stunt, hits):
        assert having(stunt).play(STRIKE, dice=[3, 0]).amounts("hit") == hits

    def test_thorns_do_not_answer_each_other_for_ever(self):
        thorns = {"stunts": {"hit": 1, "on": "harmed"}}
        assert duel(thorns, thorns).play(ATTACK, dice=[2, 0]).amounts("hit") == [1, 2]

    def test_conceding_in_place_of_being_taken_out(self):
        table = having({"concede": True}, {"consequences": []})
        table.play(STRIKE, dice=[2, 0])
        table.play(STRIKE, dice=[2, 0])
        assert (table["Ann"].status, table.tally("Ann", "stress")) == (CONCEDED, 2)


class TestActivated:
    @pytest.mark.parametrize(
        ("area", "hit"), [("zone", ["Bob", "Cy", "Di"]), ("enemies", ["Bob", "Di"])]
    )
    def test_an_area(self, area, hit):
        party = [who("Ann", stunts={"area": area, "weapon": 1, "cost": 1}), who("Cy")]
        table = conflict(party, [who("Bob"), who("Di")])
        events = table.play(("Ann", "zone attack"), dice=[1] + [0] * len(hit))
        assert (events.actors("hit"), set(events.amounts("hit")), table["Ann"].fate_points) == (
            hit,
            {2},
            2,
        )

    def test_sprinter(self):
        table = named("Sprinter", bob={"zone": "C"}, map=line(*"ABC"))
        table.play(
            ("Ann", "use stunt"), ("Ann", "approach"), ("Ann", "approach"), ATTACK, dice=[1, 0]
        )
        assert table.game.rounds == 1

    @pytest.mark.parametrize(("hurt", "after"), [([4], 0b001), ([2], 0), ([2, 4], 0b010)])
    def test_tough_as_nails(self, hurt, after):
        table = named("Tough as Nails", {"hurt": {"consequences": hurt}})
        table.play(("Ann", "use stunt"))
        assert (table["Ann"].taken, table.tally("Ann", "consequences")) == (after, 0)

    def test_clearing_stress(self):
        table = having({"recover": "stress"}, {"hurt": {"stress": [1, 2]}})
        table.play(("Ann", "use stunt"))
        assert table.fact("Ann", "stress") == 1

    def test_hard_boiled(self):
        table = named("Hard Boiled")
        table.play(STRIKE, dice=[4, 0])
        table.play(("Ann", "use stunt"))
        assert table.fact("Ann", "enemy invokes") == 0
        assert ("hinder", "Ann") not in table.options("Bob", "compel")

    def test_removing_an_aspect(self):
        table = named("Gadgeteer")
        table.play(("Bob", "create advantage"), dice=[3, 0])
        table.play(("Ann", "use stunt"))
        assert table["Ann"].aspects.all == []

    def test_each_of_several_effects_must_have_something_to_work_on(self):
        table = having({"recover": "stress", "remove": True}, {"hurt": {"stress": [1]}})
        with pytest.raises(AssertionError, match="never used"):
            table.play(("Ann", "use stunt"))

    def test_placing_aspects_is_held_to_what_the_fiction_supports(self):
        table = having({"place": "aspect", "on": "activated"}, house={"advantages": 2})
        with pytest.raises(AssertionError, match="never used"):
            table.play(*[("Ann", "unleash")] * 3)
        assert table.fact("Bob", "free invokes", "Ann") == 2

    def test_a_fixed_hit_is_the_turns_action(self):
        table = having({"hit": 2, "on": "activated"})
        assert table.play(("Ann", "unleash")).amounts("hit") == [2]
        assert table.finish_round().actors("wait") == ["Bob"]


class TestAtTheStart:
    @pytest.mark.parametrize(
        ("initiative", "first"),
        [("Shoot", "Ann"), ("Lore", "Bob"), (2, "Bob"), ("+4", "Ann"), ("First", "Ann")],
    )
    def test_turn_order(self, initiative, first):
        table = having({"initiative": initiative}, {"Shoot": 4}, {"Notice": 3})
        assert table.finish_round().actors("wait")[0] == first

    def test_opening_an_elective_order(self):
        table = duel(foe={"stunts": {"initiative": "first"}}, rules="fate-condensed")
        assert table.finish_round().actors("wait") == ["Bob", "Ann"]

    def test_an_opening_advantage(self):
        table = having({"place": "aspect", "on": "start"})
        table.finish_round()
        assert table.fact("Ann", "free invokes") == 1


# The SRDs' conflict stunts that have no name, or share one, and so are not in the library.
NAMELESS = [
    {"weapon": 2, "skill": "Fight"},
    {"armor": 2, "skill": "Fight"},
    {"use": "Fight", "per_session": 2},
    {"area": "zone", "skill": "Fight", "per_session": 1},
    {"initiative": "first", "per_session": 1},
    {"bonus": 2, "skill": "Shoot", "action": "attack", "when": "opponent.free_invokes > 0"},
    {"negate": "attack", "per_session": 1, "applies": "50%"},
]


def test_the_library_and_the_unnamed_stunts_all_play():
    skills = ["Forceful", "Flashy"]
    for stunts in (LIBRARY, NAMELESS):
        fight = scenario(skills=skills, party=[who("Ann", stunts=stunts)], foes=[who("Bob")])
        assert fight.prepared.coverage["Stunts"].startswith(f"{len(stunts)} modelled")
        assert autoplay.play(fight).text


def test_the_screen_says_what_is_modelled_and_how_often_it_fired(cli):
    lucky = '{ name = "Lucky", bonus = 1, applies = "50%" }'
    stunts = f'["riposte", "Linguist", "World-Class Duelist", {lucky}]'
    command = [
        "stress",
        "court-intrigue",
        "--set",
        f"Quill.stunts={stunts}",
        "--runs",
        30,
        "--party",
        "balanced",
    ]
    screen = " ".join(cli(*command, "--details").stdout.split())
    assert (
        "Stunts 2 modelled, 1 of them assumed to apply 50% of the time, "
        "2 ignored (Linguist, World-Class Duelist)" in screen
    )
    assert re.search(r"Quill: riposte \d+% ±\d+, Lucky ([7-9]\d|100)% ±\d+", screen)
    assert json.loads(cli(*command, "--json").stdout)["results"][0]["abilities"][1]["times"] > 30


@pytest.mark.parametrize(
    ("stunt", "complaint"),
    [
        ({"bonus": 2, "move": 1, "use": "Lore"}, "share no trigger"),
        ({"move": 1, "on": "harmed"}, "work only on: activated"),
        ({"bonus": 2, "instead_of": "Fight"}, "instead_of needs use"),
        ({"recover": "stress", "skill": "Fight"}, "skill means nothing on activated"),
        ({"bonus": 2, "action": "atack"}, "should be 'attack'"),
        ({"move": 1, "when": "opponent.stress > 0"}, "unknown fact"),
        ({"bonus": 1, "when": "chance(50)"}, "write applies"),
        ({"ignore": "Fog"}, 'unknown modifier "Fog"'),
    ],
)
def test_a_stunt_that_cannot_work_is_refused(stunt, complaint):
    with pytest.raises(autoplay.InputError, match=f"party > Ann > stunts > S.*{complaint}"):
        having(stunt)
