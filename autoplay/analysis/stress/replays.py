"""One run as plain data: each step's narration, and the characters' state after it."""

from dataclasses import asdict, dataclass, field
from typing import Any

from librt.vecs import vec
from mypy_extensions import i64

from autoplay.engine.actors import SIDES, STATUSES, Actor
from autoplay.engine.events import narrated
from autoplay.engine.game import Game
from autoplay.scenario.parts import Part
from autoplay.simulation.matchup import Matchup
from autoplay.simulation.model import SceneModel

MOST_STEPS = 3_000
NEW_SCENE = "scene"  # the event with which an adventure names its next scene or pause


@dataclass(frozen=True)
class CharacterState:
    zone: int
    status: str
    harm: float  # from 0 to 1
    tallies: list[int]  # in the order of the scene's headings
    phrases: list[str] = field(default_factory=list)  # such as "HEALTH 3 of 10"


@dataclass
class Step:
    lines: list[str]  # indented as `play` shows them
    actor: str
    changes: dict[int, CharacterState]  # by place in the cast. A scene's first step lists everybody


@dataclass
class Scene:
    """A pause in an adventure has a title and steps, and nothing else."""

    title: str
    zones: list[str] = field(default_factory=list)
    links: list[tuple[int, int, bool]] = field(default_factory=list)  # and whether obstructed
    cast: list[tuple[str, str]] = field(default_factory=list)  # names and sides
    headings: list[str] = field(default_factory=list)
    steps: list[Step] = field(default_factory=list)


def replay(matchup: Matchup, seed: int, run: int) -> dict[str, Any]:
    model = SceneModel(matchup, seed=seed, run=run, events=True)
    game, scenario = model.game, matchup.scenario
    by_title = {
        part.title: (part, scene) for part, scene in zip(scenario.parts, game.parts(), strict=True)
    }
    recorders: list[_SceneRecorder] = []
    steps = 0
    if scenario.adventure is None:
        recorders.append(_SceneRecorder(scenario.title, *by_title.values()))
        recorders[0].add([], "")
    while not game.over and steps < MOST_STEPS:
        told, turns = len(model.events), game.turns
        game.advance()
        turn = game.turns if game.turns > turns else None
        events = [event._replace(turn=turn) for event in model.events[told:]]
        if events and events[0].kind == NEW_SCENE:
            title = events.pop(0).detail
            recorders.append(_SceneRecorder(title, by_title.get(title)))
        elif not recorders:  # an adventure of one scene does not announce it
            recorders.append(_SceneRecorder(scenario.title, next(iter(by_title.values()))))
        lines = [line.strip("\n") for line in narrated(events, scenario.narrate)]
        recorders[-1].add(lines, next((event.actor for event in events if event.actor), ""))
        steps += bool(lines)
    return {
        "run": run,
        "outcome": model.outcome,  # None if the run is too long to tell whole
        "rounds": game.rounds,
        "scenes": [asdict(recorder.scene) for recorder in recorders],
    }


class _SceneRecorder:
    """Records one scene as it is played."""

    def __init__(self, title: str, played: tuple[Part, Game] | None) -> None:
        self.scene = Scene(title)
        self._actors: list[Actor] = []
        self._latest: dict[int, CharacterState] = {}
        if played:
            part, game = played
            words, zones = part.system.terminology, list(part.graph)
            spent = words.spent.in_full()
            self._state_of = part.system.state_of
            columns = [] if self._state_of else [*words.aftermath, spent, words.dealt]
            self._actors = game.actors
            self._columns = [game.tally_names().index(column.name) for column in columns]
            self.scene.zones = zones
            self.scene.links = [
                (zones.index(one), zones.index(other), "obstacle" in link)
                for one, other, link in part.graph.edges(data=True)
            ]
            self.scene.cast = [(actor.name, SIDES[actor.side]) for actor in game.actors]
            self.scene.headings = [column.heading for column in columns]

    def add(self, lines: list[str], actor: str) -> None:
        """Records a step. Changes that have no narration join the step before."""
        now = dict(enumerate(map(self._state, self._actors)))
        changes = {place: each for place, each in now.items() if each != self._latest.get(place)}
        self._latest = now
        if lines or not self.scene.steps:
            self.scene.steps.append(Step(lines, actor, {}))
        self.scene.steps[-1].changes |= changes

    def _state(self, actor: Actor) -> CharacterState:
        row = actor.write_tallies(vec[i64]())
        tallies = [int(row[column]) for column in self._columns]
        phrases = list(self._state_of(actor)) if self._state_of else []
        harm = round(actor.harm(), 2)
        return CharacterState(actor.zone, STATUSES[actor.status], harm, tallies, phrases)
