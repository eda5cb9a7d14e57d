"""Measures each Fate foe against a starting party, for `autoplay list bestiary`.

    python training/measure_bestiary.py

Run it with a compiled install. It rewrites autoplay/games/fate/threats.json.
"""

import json
from dataclasses import asdict
from pathlib import Path

import typer

from autoplay.analysis.estimates import Estimate
from autoplay.analysis.measures import WIN
from autoplay.analysis.variants import Variant, search_seed
from autoplay.games.bestiary import HARD, HERO, Threat
from autoplay.games.fate.schema.bestiary import creatures
from autoplay.scenario.loading import Source, from_document
from autoplay.simulation.batch import Runner
from autoplay.simulation.matchup import DEFAULT_FOES, DEFAULT_PARTY, DEFAULT_SEED, Matchup

STORED = Path(__file__).parent.parent / "autoplay" / "games" / "fate" / "threats.json"
EDITIONS = ("fate-core", "fate-condensed", "fate-accelerated")
PARTY = "fantasy-party"
MOST = 12
FIRST_LOOK = 25  # runs, which settle most numbers


def fight(creature: str, number: int, rules: str) -> Matchup:
    """In one zone. Each group of fillers stays a group of its own."""
    foes = [{"creature": creature, "name": f"{creature} {n + 1}"} for n in range(number)]
    document = {"rules": rules, "include": PARTY, "foes": foes}
    return Matchup.of(from_document(document, Source(creature)))


def chance_to_win(matchup: Matchup, runs: int, seed: int = DEFAULT_SEED) -> Estimate:
    with Runner("stress", seed, jobs=1) as runner:
        return Variant(runner, matchup).play_to(runs).estimate(WIN)


def is_hard(matchup: Matchup, runs: int) -> bool:
    """On other dice than the stored chance, which the choice would otherwise bias."""
    seed = search_seed(DEFAULT_SEED)
    win = chance_to_win(matchup, FIRST_LOOK, seed)
    if win.low <= HARD <= win.high:
        win = chance_to_win(matchup, runs, seed)
    return win.value <= HARD


def threat(creature: str, rules: str, runs: int) -> Threat:
    hard = (n for n in range(1, MOST) if is_hard(fight(creature, n, rules), runs // 2))
    number = next(hard, MOST)
    win = chance_to_win(fight(creature, number, rules), runs)
    return Threat(number, *(round(each, 3) for each in (win.value, win.low, win.high)))


def main(runs: int = 300) -> None:
    threats = {
        each.name: {rules: asdict(threat(each.name, rules, runs)) for rules in EDITIONS}
        for each in creatures()
        if each.role != HERO
    }
    played = {"cast": PARTY, "party": DEFAULT_PARTY, "foes": DEFAULT_FOES, "runs": runs}
    stored = {"format": 1, **played, "threats": threats}
    STORED.write_text(json.dumps(stored, indent=1) + "\n", encoding="utf-8")


if __name__ == "__main__":
    typer.run(main)
