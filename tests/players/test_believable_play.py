"""The shipped tables make next to no absurd move, and do well in scenes that once showed one."""

import tomllib
from collections import Counter

import polars as pl
import pytest
from fate_fights import fate_fight
from support import CASES, events_of, scenario

import autoplay
from autoplay.engine.decisions import Player
from autoplay.engine.dice import ScriptedDice
from autoplay.engine.game import COMPILED
from autoplay.games.fate.state.setup import NOBODY
from autoplay.simulation.matchup import Matchup

PLAY = CASES / "play"
TABLES = ["just-attack", "balanced", "expert", "game-master"]
RUNS = 1000 if COMPILED else 60


def best_edge(me, foe):
    """From the sheets' ranks alone."""
    return max(me.rank(m.skill) - max(map(foe.rank, m.defenses)) for m in me.profile.attacks)


def absurdity(option, me):
    action, target = option.action.name, option.target
    if action == "concede" and not (me.taken or me.body.marked or me.mind.marked):
        return "conceding unhurt"
    if action == "help" and target.helping != NOBODY:
        return "helping a helper"
    if action == "attack" and me.profile.attacks and not me.stunts and not me.sheet.hazard:
        banked = me.game.vocabulary.subjects["character"].facts["banked"].read(me, target)
        could_set_up = me.profile.best_advantage_rank - me.idea_penalty() >= 3
        if best_edge(me, target) + 2 * banked <= -4 and could_set_up:
            return "a hopeless attack"
    return "sound"


class Critic(Player):
    def __init__(self, player, verdicts):
        super().__init__(player.name, player)
        self.verdicts = verdicts

    def choose(self, decision, me):
        option = super().choose(decision, me)
        if option and decision.name in ("turn", "attacked"):
            self.verdicts[absurdity(option, me)] += 1
        return option


def verdicts_on(strategy):
    verdicts = Counter()
    scenes = [scenario(**fate_fight(seed, seed % 7)) for seed in range(100 if COMPILED else 12)]
    for scene in [*scenes, PLAY / "scholar-punches.toml", PLAY / "lone-boss.toml"]:
        game = Matchup.of(scene, strategy, strategy).new_game()
        game.assign_players([Critic(actor.player, verdicts) for actor in game.actors])
        game.reset(1, 0)
        while not game.over and game.rounds < 15:
            game.advance()
    return verdicts


@pytest.mark.parametrize("strategy", TABLES)
def test_absurd_moves_are_rare(strategy):
    verdicts = verdicts_on(strategy)
    assert verdicts["sound"] > 0.998 * verdicts.total(), verdicts


def test_the_critic_finds_fault_with_a_fool():
    lines = [{"do": action, "when": "chance(20)"} for action in ("concede", "help", "help")]
    fool = {"extends": "plain", "fate": {"turn": lines}}
    faults = {"conceding unhurt", "helping a helper", "a hopeless attack"}
    assert faults <= set(verdicts_on(fool))


def played(name, party, runs=20, **options):
    loaded = autoplay.load(PLAY / f"{name}.toml", set=options)
    return autoplay.stress(loaded, party=party, runs=runs, events=True)


@pytest.mark.parametrize("party", TABLES)
def test_nobody_attacks_the_immune(party):
    result = played("immune-target", party)
    assert result.events.filter(kind="stunt", detail="Warded").is_empty()
    assert set(result.runs["outcome"]) == {"win"}


@pytest.mark.parametrize("party", TABLES)
def test_nobody_pays_for_a_penalty(party):
    assert played("harmful-stunt", party).events.filter(kind="paid stunt").is_empty()


def test_a_foe_who_wins_by_waiting_keeps_to_his_ward():
    events = played("leaves-the-ward", "balanced").events
    assert {"move", "sprint"}.isdisjoint(events.filter(actor="Ritualist")["kind"])


@pytest.mark.parametrize("party", ["balanced", "expert"])
def test_accelerated_heroes_set_up(party):
    kinds = Counter(played("no-set-up", party).events.filter(side="party")["kind"])
    assert kinds["create advantage"] > kinds["attack"] / 4


def test_equals_gang_up_on_a_foe_that_none_can_hit_alone():
    kinds = Counter(played("no-set-up", "balanced").events.filter(side="party")["kind"])
    assert kinds["help"] > kinds["attack"] / 4


def test_nobody_idles_or_concedes_for_the_penalty_of_a_compel():
    result = played("no-set-up", "balanced", compel_chance="100%")
    events = result.events.filter(side="party")
    assert events.filter(kind="accept compel").height > 20
    assert events.filter(kind="wait").is_empty()


def test_a_party_does_not_all_leave_the_fight_to_each_other():
    """Each could hurt the thug, who is soon down, and none the boss."""
    heroes = {"name": "Hero", "count": 3, "skills": {"Fight": 2, "Athletics": 6}}
    boss = {"name": "Boss", "tier": "main", "skills": {"Fight": 5, "Athletics": 5}}
    thug = {"name": "Thug", "nameless": "average"}
    scene = scenario(party=[heroes], foes=[boss, thug], house_rules={"advantages": 0})
    events = autoplay.stress(scene, party="balanced", runs=5, events=True).events
    guards = events.filter(kind="full defense", side="party").group_by("run", "round").len()
    assert guards.filter(len=3).is_empty()


def test_a_scholar_walks_over_to_shut_off_a_hazard():
    events = autoplay.stress("lighthouse-cult", party="balanced", runs=20, events=True).events
    tries = events.filter(kind="remove", actor="Doctor Imbrie", detail="Searing Beam")
    assert tries["run"].n_unique() >= 15


def test_nobody_pays_to_put_an_aspect_on_the_fallen():
    shot = {"name": "Shot", "skills": {"Shoot": 8}, "stunts": ["Called Shot"]}
    scene = scenario(party=[shot], foes=[{"name": name, "nameless": "average"} for name in "ABC"])
    events = autoplay.stress(scene, party="balanced", runs=10, events=True).events
    assert events.filter(kind="attack", actor="Shot").height >= 20
    assert events.filter(kind="paid stunt").is_empty()


def test_setting_up_ends_even_without_any_limit():
    loaded = autoplay.load("dockside-ambush", set={"advantages": 99, "idea_penalty": 0})
    result = autoplay.stress(loaded, party="set-up-and-strike", runs=20)
    assert "unresolved" not in set(result.runs["outcome"])


def test_the_order_of_the_file_hardly_moves_a_run():
    document = tomllib.loads((PLAY / "order.toml").read_text())
    for sheet, notice in zip(document["party"] + document["foes"], range(4), strict=True):
        sheet["skills"]["Notice"] = notice  # so that no tie in the turn order is drawn by lot
    flipped = document | {"foes": document["foes"][::-1]}
    first, second = (
        autoplay.stress(scenario(**each), party="expert", foes="expert", runs=RUNS).runs["outcome"]
        for each in (document, flipped)
    )
    assert (first == second).mean() > 0.9


@pytest.mark.parametrize("step", [1, -1])
def test_the_order_of_the_file_does_not_say_who_steps_in(step):
    guards = [{"name": name, "skills": {"Athletics": 3}} for name in ("Ash", "Birch")]
    scene = scenario(
        party=[{"name": "Ward"}, *guards[::step]],
        foes=[{"name": "Brute", "skills": {"Fight": 3, "Notice": 5}}],
    )
    eager = {"extends": "plain", "fate": {"protect": ["intervene"]}}
    events = autoplay.stress(scene, party=eager, foes="plain", runs=1, events=True).events
    assert events.filter(kind="intervene")["actor"][0] == "Ash"


def test_one_who_has_escaped_stays_out():
    moves = events_of("jailbreak").filter(kind="move", side="party")
    paths = [list(path) for path in moves.group_by("run", "actor").agg("detail")["detail"]]
    assert sum("Street" in path for path in paths) > 40
    assert not any("Street" in path[:-1] for path in paths)


def test_a_boss_does_not_shoot_feebly_past_those_it_could_maul():
    boss = {"name": "Boss", "tier": "main", "zone": "Hall", "skills": {"Fight": 7, "Shoot": 3}}
    party = [
        {"name": "Near", "zone": "Hall", "skills": {"Fight": 3}},
        {"name": "Far", "zone": "Yard", "skills": {"Shoot": 1, "Athletics": 2}},
    ]
    scene = scenario(party=party, foes=[boss], map={"links": [["Hall", "Yard"]]})
    attacks = events_of(scene).filter(kind="attack", actor="Boss", round=1)
    assert set(attacks["target"]) == {"Near"}


@pytest.mark.parametrize("strategy", ["just-attack", "balanced", "expert"])
def test_a_boost_that_would_lapse_is_spent(strategy):
    """The tie earns a boost, and the next attack misses by 2 without it."""
    hero = {"name": "Hero", "skills": {"Fight": 5, "Notice": 1}, "fate_points": 0}
    foe = {"name": "Foe", "skills": {"Athletics": 2}, "stress": [], "consequences": []}
    scene = scenario(party=[hero], foes=[foe], house_rules={"compel_chance": "0%", "advantages": 0})
    game = Matchup.of(scene, strategy, "plain").new_game()
    game.log = []
    game.reset(1, 0)
    game.dice = ScriptedDice([-1, 2, 3, -1, -1, 4, *[0] * 8])
    while game.rounds < 2 or game.actors[0].actions_left:
        game.advance()
    assert [event.round for event in game.log if event.kind == "invoke"] == [2]


def test_a_hazard_that_is_shut_off_is_no_longer_invoked():
    events = events_of("lighthouse-cult", runs=60).with_row_index()
    ends = events.filter(kind="taken out", actor="Searing Beam").select("run", end="index")
    invokes = events.filter(kind="invoke", aspect="Searing Beam").join(ends, on="run")
    assert ends.height > 30
    assert (invokes["index"] < invokes["end"]).all()


def test_a_game_master_invokes_against_an_escape():
    events = events_of("jailbreak").with_columns(before=pl.col("kind").shift(3))
    assert events.filter(kind="invoke", side="foes", before="block").height > 5


def test_a_fighter_does_not_dodge_a_compel_by_helping_an_equal():
    events = played("scholar-punches", "balanced", compel_chance="100%").events
    swords = events.filter(pl.col("actor").str.starts_with("Sword"))
    marks = swords.filter(pl.col("kind").is_in(["accept compel", "help", "roll"]))
    marks = marks.with_columns(before=pl.col("kind").shift().over("run", "actor"))
    assert marks.filter(kind="roll", before="accept compel").height > 10
    assert marks.filter(kind="help", before="accept compel").is_empty()


def test_a_party_does_not_concede_to_the_first_blow():
    heroes = {"name": "Hero", "count": 3, "skills": {"Fight": 3, "Athletics": 2}}
    boss = {"name": "Boss", "tier": "main", "zone_attack": True, "skills": {"Fight": 8, "Will": 4}}
    events = events_of(scenario(party=[heroes], foes=[boss | {"weapon": 1}]))
    assert events.filter(kind="consequence", side="party", round=1).height > 40
    assert events.filter(kind="concede", side="party", round=1).height < 10


def locked_door(guard_rank):
    """The way to the lock leads out of the guard's zone."""
    party = [
        {"name": "Thief", "skills": {"Burglary": 4, "Athletics": 2, "Fight": 2}},
        {"name": "Brawler", "skills": {"Fight": 4, "Athletics": 4}},
    ]
    guard = {"name": "Guard", "tier": "main", "zone": "Hall", "skills": {"Fight": guard_rank}}
    lock = {"name": "the lock", "skill": "Burglary", "difficulty": 4, "zone": "Vault"}
    links = [["Hall", "Vault"]]
    return scenario(party=party, foes=[guard], map={"links": links}, objective={"tasks": [lock]})


def test_a_hard_task_is_left_to_the_one_who_can_do_it():
    events = events_of(locked_door(2)).filter(round=1)
    assert set(events.filter(kind="sprint")["actor"]) == {"Thief"}


def test_nobody_runs_at_a_guard_that_it_cannot_pass():
    assert events_of(locked_door(7)).filter(kind="sprint", round=1).is_empty()


def test_a_task_counts_as_work():
    result = autoplay.stress(locked_door(2), party="balanced", runs=40, events=True)
    done = result.events.filter(kind="done").height
    thief = result.characters.filter(character="Thief")
    assert done > 10
    assert thief["work"].sum() >= done * 100  # a shift at least, however many helped


def test_one_with_a_fair_attack_does_not_only_set_up():
    events = events_of("delve-ambush").filter(actor="Dame Hedwig")
    turns = events.filter(pl.col("kind").is_in(["create advantage", "attack"]))
    plays = turns.group_by("run").agg(pl.col("kind").str.head(1).str.join())["kind"]
    assert plays.str.contains("cc").sum() > 5
    assert plays.str.contains("ccc").sum() <= 2


@pytest.mark.parametrize("strategy", ["balanced", "expert"])
def test_banked_invokes_go_on_a_zone_attack(strategy):
    """They are spent even when the first target is already sure to fall."""
    bomber = {"name": "Bomber", "skills": {"Shoot": 6, "Notice": 1}, "zone_attack": True}
    foes = {"name": "Foe", "count": 3, "stress": [1], "consequences": [], "tier": "supporting"}
    game = Matchup.of(scenario(party=[bomber], foes=[foes]), strategy, "plain").new_game()
    game.log = []
    game.reset(1, 0)
    game.actors[0].boost.grant(0, 2)
    while game.rounds < 1 or game.actors[0].actions_left:
        game.advance()
    kinds = [event.kind for event in game.log]
    assert kinds[kinds.index("zone attack") : kinds.index("share")].count("invoke") >= 2


def test_the_order_of_the_file_does_not_move_a_contest():
    party = [{"name": name, "skills": {"Athletics": 3, "Lore": n}} for n, name in enumerate("ABC")]
    foes = [{"name": "Hound", "skills": {"Athletics": 5}}]
    first, second = (
        autoplay.stress(
            scenario(contest={"skill": "Athletics"}, party=party[::step], foes=foes),
            party="expert",
            runs=60,
        ).runs["outcome"]
        for step in (1, -1)
    )
    assert first.n_unique() > 1
    assert (first == second).all()


def test_the_best_defender_is_the_first_to_step_in():
    guards = [{"name": name, "skills": {"Athletics": n}} for n, name in enumerate("ABC")]
    scene = scenario(
        party=[{"name": "Ward"}, *guards],
        foes=[{"name": "Brute", "skills": {"Fight": 3, "Notice": 5}}],
    )
    eager = {"extends": "plain", "fate": {"protect": ["intervene"]}}
    events = autoplay.stress(scene, party=eager, foes="plain", runs=1, events=True).events
    assert events.filter(kind="intervene")["actor"][0] == "C"


def test_a_fighter_who_has_set_up_does_not_then_walk_in_alone():
    hero = {"name": "Hero", "skills": {"Fight": 3, "Notice": 3}}
    boss = {"name": "Boss", "tier": "main", "zone": "Yard", "skills": {"Fight": 4}}
    events = events_of(scenario(party=[hero], foes=[boss], map={"links": [["Gate", "Yard"]]}))
    first_turns = events.filter(actor="Hero", round=1)
    assert first_turns.filter(kind="create advantage").height == 40
    assert first_turns.filter(kind="move").is_empty()


@pytest.mark.parametrize(("harm", "used"), [("mental", False), ("both", True)])
def test_nobody_creates_an_advantage_with_fight_in_a_war_of_words(harm, used):
    colonel = {"name": "Colonel", "skills": {"Fight": 4, "Will": 3}}
    dowager = {"name": "Dowager", "tier": "main", "skills": {"Will": 5, "Athletics": 5}}
    rolls = events_of(scenario(party=[colonel], foes=[dowager], harm=harm)).filter(kind="roll")
    assert ("Fight" in set(rolls.filter(actor="Colonel", round=1)["skill"])) == used


@pytest.mark.parametrize(("dodge", "covers"), [(5, True), (1, False)])
def test_a_bodyguard_pays_only_to_spare_a_wound(dodge, covers):
    party = [
        {"name": "Ward", "skills": {"Athletics": 1}},
        {"name": "Guard", "skills": {"Athletics": dodge}, "stunts": ["Bodyguard"]},
    ]
    scene = scenario(party=party, foes=[{"name": "Brute", "skills": {"Fight": 4, "Notice": 5}}])
    events = autoplay.stress(scene, party="balanced", foes="plain", runs=20, events=True).events
    assert (events.filter(kind="redirect", round=1).height > 0) == covers


def test_a_dragon_does_not_attack_with_its_own_weak_spot():
    events = events_of("dragons-hoard", runs=60)
    turns = events.with_columns(
        attacker=pl.when(pl.col("kind").str.ends_with("attack")).then("actor").forward_fill()
    )
    assert events.filter(kind="backfire").height > 5
    own = turns.filter(kind="invoke", actor="Cinderwyrm", aspect="One Missing Scale")
    assert own.height > 0
    assert own.filter(attacker="Cinderwyrm").is_empty()


@pytest.mark.parametrize(("bonus", "pays"), [(2, False), (3, True)])
def test_a_stunt_is_paid_for_before_the_dice_only_if_it_beats_an_invoke(bonus, pays):
    stunt = {"name": "Edge", "bonus": bonus, "action": "attack", "cost": 1}
    hero = {"name": "Hero", "skills": {"Fight": 5}, "stunts": [stunt]}
    scene = scenario(party=[hero], foes=[{"name": "Foe", "tier": "main"}], compel_chance="0%")
    assert (events_of(scene).filter(kind="paid stunt").height > 0) == pays


@pytest.mark.parametrize(("within", "spends"), [(2, True), (3, False)])
def test_the_reserve_goes_on_a_task_only_as_time_runs_out(within, spends):
    thief = {"name": "Thief", "skills": {"Burglary": 2}, "aspects": ["Deft"], "fate_points": 1}
    lock = {"name": "the lock", "skill": "Burglary", "difficulty": 3}
    guard = {"name": "Guard", "skills": {"Fight": 1}, "arrives": 3}
    heist = scenario(party=[thief], foes=[guard], objective={"tasks": [lock], "within": within})
    paid = events_of(heist).filter(kind="invoke", actor="Thief", round=1, cost=1)
    assert paid.is_empty() != spends


def test_a_weak_attacker_leaves_what_is_banked_to_a_friend():
    sages = {"name": "Sage", "count": 4, "skills": {"Lore": 4, "Fight": 2, "Notice": 3}}
    knight = {"name": "Knight", "skills": {"Fight": 6, "Notice": 1}}
    ogre = {"name": "Ogre", "tier": "main", "skills": {"Fight": 5}}
    blows = events_of(scenario(party=[sages, knight], foes=[ogre])).filter(kind="attack", round=1)
    assert set(blows["actor"]) - {"Ogre"} == {"Knight"}


@pytest.mark.parametrize(("party", "order"), [("balanced", "CAB"), ("plain", "ABC")])
def test_a_table_lets_the_least_skilled_go_first_on_a_project(party, order):
    ranks = {"A": 2, "B": 4, "C": 1}
    workers = [{"name": name, "skills": {"Crafts": rank}} for name, rank in ranks.items()]
    work = {"progress": 9, "deadline": 3, "difficulty": 4, "methods": ["Crafts"]}
    events = autoplay.stress(
        scenario(project=work, party=workers), party=party, runs=3, events=True
    ).events
    acts = events.filter(
        pl.col("kind").is_in(["attempt", "help", "create advantage"]), run=0, round=1
    )
    assert "".join(acts["actor"]) == order
