import json
from random import Random

import pytest
from support import scenario

import autoplay
from autoplay.engine.actors import PARTY, Actor
from autoplay.engine.decisions import Player
from autoplay.engine.dice import Dice, RandomStream, uniform_die
from autoplay.engine.game import COMPILED
from autoplay.players.lookahead.move_selection import Challenger, Race, Trial
from autoplay.players.lookahead.rollouts import Rollout, WorldDice
from autoplay.players.tactics.schema import LookaheadForm
from autoplay.simulation.conformance import check_matchup
from autoplay.simulation.matchup import ROSTER, Matchup

GLASS = {"stress": [], "consequences": [], "fate_points": 0}
BARE = {"advantages": 0, "boosts": False, "compel_chance": "never", "reserve": 0}


def thinker(base="lookahead", **table):
    table = {"simulations": 1, **table}
    return type("Thinker", (autoplay.Strategy,), {"extends": base, "lookahead": table})


class Chose(Exception):  # noqa: N818
    pass


class Spy(Player):
    """Stops the run at its first real choice of a kind, with the answer and what was imagined."""

    def __init__(self, player, kind, policy):
        super().__init__(player.name, player)
        self.kind, self.policy = kind, policy

    def looks_ahead(self):
        return True

    def choose(self, decision, me):
        option = super().choose(decision, me)
        if decision.name == self.kind and len(decision.options(me)) > 1:
            rollout, futures = Rollout(me.scene(), self.policy), []
            rollout.face_decision(me)
            for world in range(5):
                rollout.try_move(None, world)
                rollout.play_to_end()
                futures.append(rollout.game.snapshot())
            raise Chose(f"{option.action.name} {option.target.name}", futures)
        return option


def first_choices(matchup, kind="turn", runs=6, dice=None):
    """The answer in each run that comes to such a choice, and the futures imagined there."""
    game, found = matchup.new_game(), []
    system = matchup.scenario.system
    policy = ROSTER.load("balanced").player(system.game, system.vocabulary, None)
    game.assign_players(
        [Spy(a.player, kind, policy) if a.side == PARTY else a.player for a in game.actors]
    )
    game.dice = dice or Dice()
    for run in range(runs):
        game.reset(1, run)
        try:
            while not game.over:
                game.advance()
        except Chose as chose:
            found.append(chose.args)
    return [choice for choice, _ in found], [futures for _, futures in found]


def tactics(tmp_path, name, text):
    (tmp_path / f"{name}.toml").write_text(text)
    return tmp_path / f"{name}.toml"


def two_foes():
    """One hit fells anybody. The first-listed foe is harmless, and the second deadly."""
    ann = {"name": "Ann", "skills": {"Shoot": 4, "Notice": 1}, **GLASS}
    dummy = {"name": "Dummy", "skills": {"Fight": -4}, **GLASS}
    killer = {"name": "Killer", "skills": {"Shoot": 4}, "zone": "Roof", **GLASS}
    links = {"links": [["Yard", "Roof"]]}
    return scenario(party=[ann], foes=[dummy, killer], map=links, house_rules=BARE)


def vale_duel(intents):
    sheet = {"health": 6, "numen": 0, "weapon": {"name": "axe", "bonus": 3}}
    return scenario(
        rules="shadow-vale",
        house_rules={"intents": intents},
        party=[{"name": "Ann", **sheet}],
        foes=[{"name": "Bob", **sheet, "skills": {"Fighting": 1}}],
    )


def test_it_finds_what_its_policy_misses():
    assert set(first_choices(Matchup.of(two_foes(), "plain", "plain"))[0]) == {"attack Dummy"}
    wise = Matchup.of(two_foes(), thinker("plain", simulations=160_000), "plain")
    assert first_choices(wise, runs=3)[0] == ["attack Killer"] * 3


def test_it_does_not_see_the_dice_to_come():
    class Loaded(Dice):
        def __init__(self, highest):
            super().__init__()
            self.highest = highest

        def face(self, die, stream):
            return (die.sides - 1) * self.highest

    matchup = Matchup.of(vale_duel("gm first"), thinker(simulations=300), "plain")
    low, high = (first_choices(matchup, dice=Loaded(highest)) for highest in (0, 1))
    assert low == high
    assert len(set(low[1][0])) > 1


@pytest.mark.parametrize(("intents", "alike"), [("secret", True), ("gm first", False)])
def test_it_sees_open_intents_but_not_secret_ones(tmp_path, intents, alike):
    seen = []
    for action in ("attack", "flee"):
        foes = tactics(tmp_path, action, f'[shadow-vale]\nturn = ["{action}"]')
        matchup = Matchup.of(vale_duel(intents), thinker(simulations=300), foes)
        seen.append(first_choices(matchup))
    assert (seen[0] == seen[1]) == alike


@pytest.mark.parametrize("kind", ["turn", "invoke"])
def test_it_does_not_know_its_opponents_strategy(kind):
    """Bob has yet to show whether he invokes. Ann's policy only attacks, so she bids first."""
    sheet = {**GLASS, "aspects": ["Lucky"], "fate_points": 1}
    duel = scenario(
        party=[{"name": "Ann", "skills": {"Notice": 1}, **sheet}],
        foes=[{"name": "Bob", **sheet}],
        house_rules={**BARE, "aspect_fit": "always", "rerolls": False},
    )

    class Behind(Dice):
        def face(self, die, stream):
            return die.face_showing(-1 if stream.key == RandomStream("dice/ann").key else 0)

    class Attacker(thinker(simulations=2_000, point_price=0.3)):
        def turn(self, choice):
            return choice.options("attack")[0] if kind == "invoke" else None

    first, *others = (
        first_choices(Matchup.of(duel, Attacker, foes), kind, 4, Behind())
        for foes in ("plain", "balanced", "random")
    )
    assert len(first[0]) == 4
    assert others == [first, first]


def test_the_policy_that_it_extends_plays_its_futures(tmp_path):
    """Ann is outmatched. Expecting a fight, she concedes while she is whole; otherwise not."""
    ann = {"name": "Ann", "skills": {"Notice": 1}, **GLASS}
    bob = {"name": "Bob", "count": 2, "skills": {"Fight": 8}, **GLASS}
    duel = scenario(party=[ann], foes=[bob], house_rules={**BARE, "round_limit": 2})
    idle = tactics(tmp_path, "idle", '[fate]\nturn = ["wait"]')
    for policy, concedes in [("plain", True), (str(idle), False)]:
        matchup = Matchup.of(duel, thinker(policy, simulations=50_000, harm_price=1), "plain")
        assert (first_choices(matchup, runs=1)[0] == ["concede Ann"]) == concedes


@pytest.mark.parametrize(("price", "action"), [(0, "defend Ann"), (1, "concede Ann")])
def test_the_price_of_harm_makes_conceding_pay(price, action):
    """Ann is more often taken out than not, so she strikes once and gives up if that fails."""
    ann = {"name": "Ann", "skills": {"Notice": 1}, **GLASS}
    bob = {"name": "Bob", "skills": {"Fight": 2}, **GLASS}
    duel = scenario(party=[ann], foes=[bob], house_rules={**BARE, "full_defense": "off"})
    matchup = Matchup.of(duel, thinker("plain", simulations=20_000, harm_price=price), "plain")
    assert set(first_choices(matchup, "attacked")[0]) == {action}


@pytest.mark.parametrize(("price", "spends"), [(0, True), (2, False)])
def test_the_price_of_a_fate_point_makes_it_keep_them(price, spends):
    ann = {"name": "Ann", **GLASS, "aspects": ["Lucky"], "fate_points": 1}
    rules = {**BARE, "rerolls": False, "aspect_fit": "always"}
    duel = scenario(party=[ann], foes=[{"name": "Bob", **GLASS}], house_rules=rules)
    party = thinker("plain", simulations=2_000, point_price=price)
    result = autoplay.stress(duel, party=party, foes="plain", runs=12, jobs=1)
    assert (result.tables.characters["fate_points_spent"].sum() > 0) == spends


@pytest.mark.parametrize(
    ("name", "edits"),
    [
        ("small-duel-core", {"dice": "deck", "compel_chance": "always", "rerolls": True}),
        ("small-duel-vale", {"intents": "secret"}),
        ("small-project", {}),
        ("small-spell", {}),
    ],
)
def test_it_plays_every_kind_of_scene_within_the_rules(name, edits):
    check_matchup(Matchup.of(autoplay.load(name).edited(edits), thinker(), "balanced"), 1, runs=1)


def test_it_plays_an_adventure():
    fights = [{"title": name, "foes": [{"name": name, **GLASS}]} for name in ("Bob", "Cal")]
    trail = scenario(party=[{"name": "Ann", **GLASS}], house_rules=BARE, scenes=fights)
    check_matchup(Matchup.of(trail, thinker(), "balanced"), 1, runs=2)


def test_a_variant_keeps_the_settings_that_it_does_not_give(tmp_path):
    tactics(tmp_path, "careful", 'extends = "lookahead"\n[lookahead]\nharm_price = 1')
    deep = tactics(tmp_path, "deep", 'extends = "careful"\n[lookahead]\nsimulations = 7')
    assert ROSTER.load(deep).lookahead.model_dump() == {
        "simulations": 7,
        "harm_price": 1,
        "point_price": 0.01,
    }
    assert ROSTER.load("lookahead").lookahead.model_dump() == LookaheadForm().model_dump()


def test_a_variant_is_stored_and_repeats(cli, tmp_path):
    mine = tactics(tmp_path, "mine", "[lookahead]\nsimulations = 100")
    cli("stress", "small-duel-vale", "--party", mine, "--foes", mine, "--runs", 2, "--out", "out")
    mine.unlink()
    assert json.loads(cli("repeat", "out", "--json").stdout)["identical"]


@pytest.mark.parametrize(
    ("line", "complaint"),
    [
        ("simulations = 0", "lookahead > simulations"),
        ("harm_price = -1", "lookahead > harm_price"),
        ("point_price = nan", "lookahead > point_price"),
        ('policy = "plain"', "extends"),
        ("simulation = 5", 'Did you mean "simulations"'),
    ],
)
def test_a_bad_setting_is_named(cli, tmp_path, line, complaint):
    mine = tactics(tmp_path, "mine", f"[lookahead]\n{line}")
    said = cli("play", "small-duel-vale", "--party", mine, status=2).output
    assert complaint in " ".join(said.split())


def test_imagined_dice_are_fair_and_independent():
    dice, ann, pairs = WorldDice(), Actor("Ann", PARTY, "Ann"), []
    for world in range(3600):
        dice.enter(world)
        dice.mark(1, ann)
        pairs.append(
            (dice.face(uniform_die(6), ann.dice_rng), dice.face(uniform_die(6), ann.dice_rng))
        )
    chi_squared = sum((pairs.count((a, b)) - 100) ** 2 / 100 for a in range(6) for b in range(6))
    assert 14 < chi_squared < 67  # the middle 99.8%, at 35 degrees of freedom


class Noisy(Trial):
    """Each move, a number here, wins with that chance, on dice of its own."""

    def result(self, move, world):
        return float(Random(f"{move} {world}").random() < move)


@pytest.mark.skipif(COMPILED, reason="compiled classes take only real moves")
def test_only_a_clearly_better_move_replaces_the_policys():
    def winners(*chances):
        for first in range(0, 20_000, 1_000):
            field = [Challenger(chance, 0.0) for chance in chances]
            yield Race(Noisy(), 0.5, first).winner(field, 100)

    assert list(winners(0.45, 0.46, 0.47, 0.48, 0.49)).count(0.5) >= 19
    assert list(winners(0.45, 0.46, 0.8, 0.48, 0.49)).count(0.8) >= 18


def test_the_unhurt_do_not_concede_merely_to_be_spared():
    ann, bob = {"name": "Ann", **GLASS}, {"name": "Bob", "count": 2, "skills": {"Fight": 9}}
    doomed = scenario(party=[ann], foes=[bob], house_rules=BARE)
    matchup = Matchup.of(doomed, thinker("plain", simulations=20_000), "plain")
    assert first_choices(matchup, "attacked", runs=2)[0] == ["defend Ann"] * 2


def test_the_hurt_do_not_concede_to_an_opponent_that_is_only_imagined():
    """Its policy would finish Ann off, but the real Bobs only wait."""
    ann = {"name": "Ann", "skills": {"Notice": 1}, "stress": [], "consequences": [1, 20]}
    bob = {"name": "Bob", "count": 2, "skills": {"Fight": 9}}
    hurt = {"characters": {"Ann": {"consequences": [1]}}}
    doomed = scenario(party=[ann], foes=[bob], house_rules=BARE, from_here=hurt)
    idle = {"extends": "plain", "fate": {"turn": ["wait"]}}
    matchup = Matchup.of(doomed, thinker("plain", simulations=160_000), idle)
    assert first_choices(matchup, runs=1)[0] != ["concede Ann"]
