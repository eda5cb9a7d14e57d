"""The trainer finds what a start plainly lacks, and its file plays as the search did."""

import json
from itertools import compress, product
from pathlib import Path
from random import Random

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import scenario

import autoplay
from autoplay import InputError
from autoplay.engine.actors import PARTY
from autoplay.players.training.arena import Arena, Budget
from autoplay.players.training.drafts import DraftLine, Edit, Start
from autoplay.players.training.formulas import clauses_of, formula_of, terms_of
from autoplay.players.training.pruning import prune
from autoplay.players.training.screening import Belief, screen
from autoplay.players.training.switchboard import Switchboard
from autoplay.players.training.writing import tactics_text
from autoplay.simulation.matchup import ROSTER, Matchup

SMALL = {"budget": 10_000, "against": "plain"}
IDLE = {"name": "idle", "fate": {"turn": ["wait"]}, "shadow-vale": {"turn": ["wait"]}}
SCORED = {
    "name": "scored",
    "extends": "plain",
    "fate": {
        "turn": [
            {"do": "attack", "score": "5 + edge", "when": "round > 1"},
            {"do": "attack", "score": "2"},
            {"do": "shape scene", "score": "3"},
        ]
    },
}


def duel(party=6, foes=1):
    sheet = {"stress": {"physical": [1]}, "consequences": [], "fate_points": 0}
    return scenario(
        party=[{"name": "Hero", "skills": {"Fight": party}, **sheet}],
        foes=[{"name": "Thug", "skills": {"Fight": foes}, **sheet}],
        house_rules={"round_limit": 4},
    )


@pytest.mark.parametrize(("side", "ranks"), [("party", (6, 1)), ("foes", (1, 6))])
def test_one_who_only_waits_learns_to_attack(side, ranks):
    result = autoplay.train(duel(*ranks), side=side, start=IDLE, **SMALL)
    # Waiting never wins, and five ranks ahead an attacker all but always does.
    assert result.before.value <= 0.5
    assert result.after.value > 0.9
    assert any('do = "attack"' in line.text for line in result.lines)
    assert "# Worth +" in result.tactics
    seats = {"party": "plain", "foes": "plain", side: result.strategy}
    outcomes = autoplay.stress(duel(*ranks), runs=50, jobs=1, **seats).runs["outcome"]
    assert (outcomes == ("win" if side == "party" else "loss")).mean() > 0.8


def test_a_start_that_always_wins_is_left_alone():
    result = autoplay.train(duel(20), start="plain", **SMALL)
    assert (result.lines, result.before.value, result.after.value) == ([], 1, 1)


def test_a_seed_repeats_through_alternation():
    first, second = (autoplay.train(duel(), start=IDLE, alternate=1, **SMALL) for _ in range(2))
    assert first.document() == second.document()


def test_another_games_adventure_trains_beside_a_fight():
    scenes = [duel(), autoplay.load("vale-expedition", set={"round_limit": 1})]
    result = autoplay.train(scenes, start=IDLE, against="plain", budget=40_000)
    # No adventure ends in one round, so it scores a half, and has half of the runs.
    assert {line.game for line in result.lines} == {"fate"}
    assert result.after.value == pytest.approx((1 + 0.5) / 2, abs=0.05)
    (line,) = result.lines
    assert line.worth.value == pytest.approx(result.change.value, abs=0.1)


@pytest.mark.parametrize(
    ("options", "complaint"),
    [
        ({"start": "lookahead"}, "too slow"),
        ({"against": "lookahead"}, "too slow"),
        ({"start": "guardian"}, "in Python"),
        ({"against": "guardian", "alternate": 1}, "in Python"),
        ({"against": ["plain", "ruthless"], "alternate": 1}, "only one opponent"),
        ({"side": "both"}, "unknown side"),
        ({"budget": 20}, "counts turns"),
    ],
)
def test_refusals(options, complaint):
    with pytest.raises(InputError, match=complaint):
        autoplay.train(duel(), **SMALL | options)


def test_the_file_finds_its_start_from_another_folder(cli):
    Path("mine.toml").write_text('extends = "plain"\n')
    Path("out").mkdir()
    command = ["train", "small-duel-core", "--from", "mine.toml", "--budget", "10000"]
    document = json.loads(cli(*command, "--write", "out/new", "--json").stdout)
    assert set(document["after"]) == {"value", "low", "high"}
    assert ROSTER.load("out/new.toml").parent.text == 'extends = "plain"\n'


def test_tactics_are_not_written_under_a_python_name(tmp_path):
    with pytest.raises(InputError, match="taken for Python"):
        autoplay.train(duel(20), start="plain", **SMALL).write(tmp_path / "sharp.py")


def test_the_start_is_never_written_over(tmp_path):
    start = tmp_path / "mine.toml"
    start.write_text('extends = "plain"\n')
    with pytest.raises(InputError, match="extends this file"):
        autoplay.train(duel(20), start=start, **SMALL).write(start, overwrite=True)


def test_a_reweighted_line_keeps_its_fellows_and_the_file_plays_as_the_draft():
    parent = ROSTER.load(SCORED)

    def play(strategy, draft):
        game = Matchup.of(duel(2, 2), strategy, "plain").new_game()
        start = Start(strategy, "fate", game.vocabulary)
        arena = Arena(game, 0, [game.actors[0].player], start, Budget(1, 1))
        arena.seat(draft)
        return start, arena.play(range(40)).score.tolist()

    start, untrained = play(parent, ())
    old = start.lines[1]
    draft = (old._replace(score="4", replaces=old),)
    text = tactics_text("A test.", "scored", {start: draft}, {})
    assert '"5 + edge"' in text
    assert '"2"' not in text
    from_file = ROSTER.from_text("new", "new", "", text, parent=parent)
    assert play(from_file, ())[1] == play(parent, draft)[1] != untrained


def test_pruning_keeps_the_line_that_wins_and_nothing_else():
    arena = seated(IDLE, duel())
    never = DraftLine("turn", "shape scene", ("round > 50",))
    attack = DraftLine("turn", "attack", ("round >= 1",), "weakest")
    assert prune([arena], (never, attack), 2_000) == (DraftLine("turn", "attack"),)


def seated(strategy, scene):
    spec = ROSTER.load(strategy)
    game = Matchup.of(scene, spec, "plain").new_game()
    start = Start(spec, "fate", game.vocabulary)
    arena = Arena(game, 0, [game.actors[0].player], start, Budget(1, 1))
    arena.play(range(2))
    return arena


def test_screening_tells_a_gain_from_no_effect_and_drops_what_is_never_taken():
    attack, wait, never = (
        Edit(None, DraftLine("turn", *line))
        for line in [("attack",), ("wait",), ("attack", ("round > 50",))]
    )
    beliefs = dict.fromkeys([attack, wait, never], Belief(0, 1))
    found = screen([seated(IDLE, duel(20))], (), beliefs, 3_000, Random(1))
    # Waiting ends unresolved with the foe unhurt, a merit of -1/2, and an attack wins at once: 1.
    assert found[attack].mean == pytest.approx(1.5, abs=0.15)
    assert found[wait].mean == pytest.approx(0, abs=0.15)
    assert never not in found


def test_a_switchboard_plays_each_choice_of_edits_as_the_edited_draft_does():
    arena = seated(SCORED, duel(2, 2))
    inherited = arena.start.lines
    own = DraftLine("turn", "full defense", ("round == 2",))
    reweighted = inherited[2]._replace(score="6", replaces=inherited[2])
    draft = own, reweighted
    edits = [
        Edit(None, DraftLine("turn", "wait", ("round == 1",))),
        Edit(own, own._replace(clauses=("round == 3",))),
        Edit(reweighted, None),
        Edit(None, inherited[1]._replace(score="9", replaces=inherited[1])),
    ]
    board, seen = Switchboard(arena.start, draft, edits), set()
    for flags in product([False, True], repeat=len(edits)):
        edited = draft
        for edit in compress(edits, flags):
            edited = edit.applied_to(edited)
        arena.seat(edited)
        expected = arena.play(range(12)).merit.tolist()
        arena.seat_lines(board.lines)
        runs = board.switching(np.array([flags] * 12), range(12))
        assert arena.play(runs).merit.tolist() == expected
        seen.add(tuple(expected))
    assert len(seen) > 4


def test_a_run_has_only_one_of_the_edits_to_a_line():
    old, a, b = (DraftLine("turn", "attack", (f"round > {number}",)) for number in range(3))
    board = Switchboard(seated(IDLE, duel()).start, (old,), [Edit(old, a), Edit(old, b)])
    wanted, lots = np.array([[True, True], [True, False]]), np.array([[0.1, 0.9]] * 2)
    assert board.without_clashes(wanted, lots).tolist() == [[False, True], [True, False]]


def test_conditions_split_only_at_their_own_ands():
    assert clauses_of("a and (b or c and d) and not e") == ("a", "(b or (c and d))", "not e")
    assert clauses_of("a and b or c") == ("(a and b or c)",)


FORMULAS = st.recursive(
    st.sampled_from(["a", "b", "2", "(a > b)", "min(a, 4)"]),
    lambda inner: st.builds("({} {} {})".format, inner, st.sampled_from("+-*"), inner),
    max_leaves=5,
)


@settings(derandomize=True, max_examples=60, deadline=None)
@given(FORMULAS, st.integers(-5, 5), st.integers(-5, 5))
def test_a_score_taken_apart_and_put_together_has_the_same_value(formula, a, b):
    values = [eval(each, {"a": a, "b": b}) for each in (formula, formula_of(terms_of(formula)))]  # noqa: S307
    assert values[0] == values[1]


def arena_of(fight, start):
    matchup = Matchup.of(fight, "plain", "plain")
    game, system = matchup.new_game(), fight.system
    begun = Start(ROSTER.load(start), system.game, system.vocabulary)
    return Arena(game, PARTY, [game.actors[0].player], begun, Budget(10**6, 1))


def test_conceding_before_the_foes_arrive_has_no_merit():
    foes = [{"name": "Scout"}, {"name": "Horde", "skills": {"Fight": 9}, "arrives": 3}]
    arena = arena_of(scenario(party=[{"name": "Hero"}], foes=foes), "plain")
    arena.seat_lines(arena.start.player_lines((DraftLine("turn", "concede"),)))
    assert set(arena.play(range(5)).merit) == {-0.5}  # the winners have everything left


def test_paired_runs_stay_in_step_after_one_has_rolled_less():
    """A hero who waits in the first exchange rolls as before from the second on."""
    tough = {"skills": {"Fight": 2}, "stress": [9] * 6}
    arena = arena_of(
        scenario(party=[{"name": "Hero", **tough}], foes=[{"name": "Foe", **tough}]), "plain"
    )

    def dice(draft):
        arena.seat(draft)
        arena.game.log = []
        arena.play([7])
        return [e.dice for e in arena.game.log if e.kind == "roll" and e.round in (2, 3)]

    assert dice(()) == dice((DraftLine("turn", "wait", ("round == 1",)),))
    assert len(dice(())) == 8
