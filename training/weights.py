"""The weights of a tactics file: the numbers with a decimal point in its scores."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from math import inf

import numpy as np
from scipy.linalg import block_diag

from autoplay.engine.actors import Actor
from autoplay.engine.conditions import Parser
from autoplay.engine.decisions import Decision, Option, Player
from autoplay.engine.expressions import Expression
from autoplay.engine.names import look_up
from autoplay.files.toml import parse_table
from autoplay.games.game_system import GameSystem
from autoplay.players.strategy_spec import StrategySpec
from autoplay.players.tactics.lines import Line
from autoplay.players.tactics.tactics_player import TacticsPlayer
from autoplay.players.training.arena import Numbers

WEIGHT = re.compile(r"\d+\.\d+")
SWAY = 0.15  # how far one trial direction moves a score, as a share of its usual margin
SAMPLING = 8  # the nth decision of a kind in a scene is sampled this many times in n
FEWEST_SAMPLES = 10


def reweighted(score: str, values: Numbers, figures: int = 3) -> str:
    rounded = (float(f"{each:.{figures}g}") for each in values)
    numbers = (np.format_float_positional(each, trim="0") for each in rounded)
    text = WEIGHT.sub(lambda _: next(numbers), score)
    return text.replace("+ -", "- ").replace("- -", "+ ").replace("--", "")


@dataclass
class Formula:
    """One line's score."""

    text: str
    in_file: str  # with any names from `define`, which `text` spells out
    decision: Decision
    line: Line
    parser: Parser
    samples: list[list[float]] = field(default_factory=list)  # the score, then with each weight + 1
    margins: list[float] = field(default_factory=list)  # its distances from the best other score

    @cached_property
    def written(self) -> Numbers:
        return np.array([float(number) for number in WEIGHT.findall(self.text)])

    @cached_property
    def _variants(self) -> list[Expression]:
        steps = np.eye(len(self.written) + 1, len(self.written), -1)
        texts = (reweighted(self.text, self.written + step, 9) for step in steps)
        return list(map(self.parser.expression, texts))

    def best_target(self, me: Actor) -> object:
        applies = all(clause.holds(me, me) for clause in self.line.general)
        return self.line.target_beating(me, -inf) if applies else None

    def sample(self, me: Actor, target: object, best_other: float) -> None:
        self.samples.append([each.value(me, target) for each in self._variants])
        self.margins.append(abs(self.samples[-1][0] - best_other))

    def directions(self, widest: Numbers) -> Numbers:
        """A column for each. They move the score equally far, and independently of one another.

        Facts go together, so changing one weight at a time would mostly shift the whole score.
        """
        if len(self.samples) < FEWEST_SAMPLES:
            return np.zeros((len(widest), len(widest)))
        samples = np.array(self.samples)
        slopes, margin = (samples[:, 1:] - samples[:, :1]) * widest, np.median(self.margins) or 1
        sizes, axes = np.linalg.eigh(slopes.T @ slopes / len(slopes) / (SWAY * margin) ** 2)
        return widest[:, None] * axes / np.sqrt(1 + sizes)


class Weights:
    """Those of one game's section. All the players that it makes follow `set` at once."""

    def __init__(self, strategy: StrategySpec, system: GameSystem) -> None:
        self._text = strategy.text
        self._model = strategy.player(system.game, system.vocabulary, None)
        self.formulas: list[Formula] = []
        decisions = {decision.name: decision for decision in system.vocabulary.decisions}
        section = parse_table(strategy.text)[system.game]
        for name, forms in strategy.tactics.games[system.game].items():
            decision = look_up("decision", name, decisions)
            lines = self._model.lines[decision.index]
            for form, keys, line in zip(forms, section[name], lines, strict=True):
                if WEIGHT.search(form.score or ""):
                    if WEIGHT.findall(form.score) != WEIGHT.findall(keys["score"]):
                        raise ValueError(f'"{keys["score"]}" names a formula that has weights')
                    parser = Parser(system.vocabulary, None, decision.context, line.action.aims_at)
                    self.formulas.append(Formula(form.score, keys["score"], decision, line, parser))
        self.written = np.concatenate([each.written for each in self.formulas])
        self._counts = [len(each.written) for each in self.formulas]

    def new_player(self) -> Player:
        return TacticsPlayer(self._model.name, self._model.lines, self._model.parent)

    def set(self, values: Numbers) -> None:
        for formula, own in self._shared_out(values):
            score = formula.parser.score(reweighted(formula.text, own))
            formula.line.base, formula.line.highest = score

    def take_used(self) -> Numbers:
        """For each weight, whether its line has been taken since this was last asked."""
        used = np.repeat([each.line.fired > 0 for each in self.formulas], self._counts)
        for each in self.formulas:
            each.line.fired = 0
        return used

    def directions(self, widest: Numbers) -> Numbers:
        """From what `Sampler` has seen. None changes a weight by more than its `widest`."""
        return block_diag(*[formula.directions(own) for formula, own in self._shared_out(widest)])

    def file_with(self, values: Numbers) -> str:
        done, rest = "", self._text
        for formula, own in self._shared_out(values):
            before, _, rest = rest.partition(f'score = "{formula.in_file}"')
            done += f'{before}score = "{reweighted(formula.in_file, own)}"'
        return done + rest

    def _shared_out(self, values: Numbers) -> Iterator[tuple[Formula, Numbers]]:
        return zip(self.formulas, np.split(values, np.cumsum(self._counts)[:-1]), strict=True)


class Sampler(Player):
    """Plays by the weights, and shows their formulas some of the decisions in one scene."""

    def __init__(self, weights: Weights, rng: np.random.Generator) -> None:
        super().__init__("sampler", weights.new_player())
        self._formulas, self._rng = weights.formulas, rng
        self._seen: Counter[Decision] = Counter()

    def choose(self, decision: Decision, me: Actor) -> Option | None:
        self._seen[decision] += 1
        if self._rng.random() * self._seen[decision] < SAMPLING:
            found = [(f, f.best_target(me)) for f in self._formulas if f.decision is decision]
            found = [(formula, target) for formula, target in found if target is not None]
            for formula, target in found:
                others = [other.line.best_score for other, _ in found if other is not formula]
                formula.sample(me, target, max([0, *others]))
        return super().choose(decision, me)
