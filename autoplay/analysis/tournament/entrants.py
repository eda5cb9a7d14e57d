"""A tournament's entrants and pairings, and the strategies that are disqualified."""

from dataclasses import dataclass, replace
from pathlib import Path

from autoplay.analysis.budget import cast_size
from autoplay.analysis.tournament.plan import NamedStrategy, Plan
from autoplay.engine.actors import FOES
from autoplay.engine.errors import AutoplayError, InputError, StrategyError, within
from autoplay.players.labels import distinct, labelled_apart
from autoplay.players.strategy_spec import StrategySpec
from autoplay.simulation.conformance import Nonconformance, check_fair_play
from autoplay.simulation.matchup import ROSTER, Matchup

MOST_ENTRANTS = 40
MOST_MATCHUPS = 5_000
LARGE_CAST = 32  # past this, the whole roster cannot play enough runs in the default time
SHORT_ROSTER = ("plain", "just-attack", "balanced", "game-master", "expert")


@dataclass(frozen=True)
class Disqualified:
    strategy: str
    reason: str


@dataclass(frozen=True)
class ScenarioSetup:
    """One of the tournament's scenarios, before entrants are assigned to its sides."""

    name: str
    matchup: Matchup
    two_sided: bool  # False if the entrants play only the party

    @property
    def game(self) -> str:
        """The game and kind of scene. Scenarios that share it share their actions and costs."""
        system = self.matchup.scenario.system
        return f"{system.game} {system.marker}".strip()

    def assign_players(self, party: StrategySpec, foes: StrategySpec | None) -> Matchup:
        options = ["--party", party.typed, *(["--foes", foes.typed] if foes else [])]
        kept = () if foes else self.matchup.options
        return replace(
            self.matchup, party=party, foes=foes or self.matchup.foes, options=(*options, *kept)
        )


@dataclass(frozen=True)
class Pairing:
    """A matchup, with the indexes of its scenario and of the entrants that play it."""

    setup: int
    seats: tuple[int, ...]  # the party's entrant, and then the foes' if they have one
    matchup: Matchup


class Participants:
    """The entrants that are not disqualified, each with a unique name."""

    def __init__(self, plan: Plan) -> None:
        self.setups = _setups(plan)
        self.entrants: list[StrategySpec] = []
        self.disqualified: list[Disqualified] = []
        self.notes: list[str] = []
        self._seed = plan.terms.seed
        if len(plan.strategies) > MOST_ENTRANTS:
            raise InputError(f"a tournament takes at most {MOST_ENTRANTS} strategies")
        loaded = [spec for each in plan.strategies if (spec := self._load(each))]
        if plan.roster or len(plan.strategies) < 2:
            games = {scenario.system.game for scenario in plan.scenarios}
            named = {spec.typed for spec in loaded}
            loaded += [
                spec
                for spec in self._roster(plan)
                if spec.typed not in named and all(map(spec.plays, games))
            ]
        seats = sum(len(loaded) - 1 if setup.two_sided else 1 for setup in self.setups)
        if (count := seats * len(loaded)) > MOST_MATCHUPS:
            problem = f"this makes {count:,} matchups; the limit is {MOST_MATCHUPS:,}."
            raise InputError(f"{problem} Name fewer scenarios or strategies.")
        for spec in labelled_apart(loaded, [each.strategy for each in self.disqualified]):
            self._enter(spec)
        self._require_a_contest()
        for setup in self.setups:
            if own := ", ".join(setup.matchup.characters):
                self.notes.append(f"In {setup.name}, these keep their sheets' strategies: {own}.")

    def pairings(self) -> list[Pairing]:
        """Every pairing in both seats; or, where there is one seat, every entrant in it."""
        entrants = list(enumerate(self.entrants))
        found = []
        for number, setup in enumerate(self.setups):
            for first, party in entrants:
                if not setup.two_sided:
                    found.append(Pairing(number, (first,), setup.assign_players(party, None)))
                    continue
                found += [
                    Pairing(number, (first, second), setup.assign_players(party, foes))
                    for second, foes in entrants
                    if second != first
                ]
        return found

    def disqualify(self, error: StrategyError) -> None:
        """Removes the entrants at fault, or raises the error again if none is."""
        culprits = [each for each in self.entrants if each.name == error.strategy] or [
            each for each in self.entrants if error.strategy in _ancestors(each)
        ]
        if not culprits:
            raise error
        self.disqualified += [Disqualified(each.name, str(error)) for each in culprits]
        out = {each.name for each in culprits}
        self.entrants = [each for each in self.entrants if each.name not in out]
        self._require_a_contest()

    def _roster(self, plan: Plan) -> list[StrategySpec]:
        large = any(cast_size(each) > LARGE_CAST for each in plan.scenarios)
        if plan.roster or plan.terms.runs or not large:
            return scripted_roster()
        self.notes.append("With so large a cast, a short roster plays. --roster enters them all.")
        return [each for each in scripted_roster() if each.name in SHORT_ROSTER]

    def _load(self, named: NamedStrategy) -> StrategySpec | None:
        """Loads a strategy. A fault in its file disqualifies it; an unknown name is an error."""
        place = ("tournament", "strategies") if named.file else ("--strategy",)
        with within(*place, file=named.file):
            try:
                return named.load()
            except InputError as error:
                if not error.file:
                    raise
                name = named.name
                if name in [*ROSTER.names(), *(each.strategy for each in self.disqualified)]:
                    name = error.file
                self.disqualified.append(Disqualified(name, str(error)))
        return None

    def _enter(self, entrant: StrategySpec) -> None:
        """Adds an entrant. A user's Python is first checked for fair play, over one run."""
        watched = entrant.tactics is None and entrant.name not in ROSTER.names()
        try:
            for setup in self.setups:
                matchup = setup.assign_players(entrant, entrant if setup.two_sided else None)
                if watched:
                    check_fair_play(matchup, self._seed)
                else:
                    matchup.new_game()  # it may not play this game, or name an unknown skill
        except (InputError, StrategyError, Nonconformance) as error:
            self.disqualified.append(Disqualified(entrant.name, str(error)))
        else:
            self.entrants.append(entrant)

    def _require_a_contest(self) -> None:
        if len(self.entrants) < 1 + any(setup.two_sided for setup in self.setups):
            reasons = "".join(f"\n{each.reason}" for each in self.disqualified)
            raise AutoplayError(f"too few strategies are left for a tournament.{reasons}")


def scripted_roster() -> list[StrategySpec]:
    return [each for each in map(ROSTER.standard, ROSTER.names()) if not each.looks_ahead]


def _setups(plan: Plan) -> list[ScenarioSetup]:
    setups = []
    names = distinct([Path(scenario.source.name).stem for scenario in plan.scenarios])
    for name, scenario in zip(names, plan.scenarios, strict=True):
        matchup = Matchup.of(scenario)
        if plan.foes:
            matchup = replace(matchup, foes=plan.foes, options=("--foes", plan.foes.typed))
        # A project is among the actors, but not in the file; an adventure's foes have no rows.
        cast = matchup.new_game().cast()
        opposed = bool(scenario.form.sides()[FOES]) and any(each.side == FOES for each in cast)
        setups.append(ScenarioSetup(name, matchup, opposed and plan.foes is None))
    return setups


def _ancestors(spec: StrategySpec) -> list[str]:
    return [spec.parent.name, *_ancestors(spec.parent)] if spec.parent else []
