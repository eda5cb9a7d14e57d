"""An adventure made ready to play, and what the rest of the product sees of it."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import partial

from autoplay.engine.dice import digest
from autoplay.engine.events import Event
from autoplay.engine.game import Game
from autoplay.engine.names import fold
from autoplay.scenario.itinerary import read_entries
from autoplay.scenario.map import atlas_of, zone_graph
from autoplay.scenario.parts import Part
from autoplay.scenario.rules import RuleSet
from autoplay.systems.adventure.rules.adventure import new_adventure
from autoplay.systems.adventure.rules.legs import Route
from autoplay.systems.adventure.schema.forms import MARKER, AdventureForm
from autoplay.systems.adventure.schema.travel import PauseForm, Played
from autoplay.systems.adventure.state.outlook import Adventurer, Outlook
from autoplay.systems.adventure.state.route import DEFEAT, Stop
from autoplay.systems.adventure.words.narration import SENTENCES
from autoplay.systems.levers import Levers
from autoplay.systems.system import Staging, System


class Itinerary:
    def __init__(self, form: AdventureForm, rules: RuleSet) -> None:
        self.entries = read_entries(form, rules)
        self.parts = [e.content for e in self.entries if isinstance(e.content, Part)]
        self.travel = rules.system.travel
        self.system = self._system(rules.system)
        self.staging = self._staging(form, rules)

    def _system(self, game: System) -> System:
        """In the words of its scenes if they are of one kind, and otherwise of the game's fight."""
        first = self.parts[0].system
        alike = all(part.system is first for part in self.parts)
        words = first.words if alike else game.words
        sentences = {**self.travel.sentences, **(SENTENCES if len(self.entries) > 1 else {})}
        return replace(
            game,
            scene=self.travel.form,
            marker=MARKER,
            words=words if len(self.parts) == 1 else replace(words, findings=()),
            narrate=partial(_narrate, sentences, game),
            levers=lambda form, settings: Levers(),
        )

    def _staging(self, form: AdventureForm, rules: RuleSet) -> Staging:
        stops: list[Stop] = []
        plans: list[Played | PauseForm] = []
        for number, entry in enumerate(self.entries):
            part = entry.content if isinstance(entry.content, Part) else None
            new_game = part.staging.new_game if part else None
            luck = 0 if part is self.parts[0] else digest(fold(entry.title))
            stops.append(Stop(entry.title, new_game, entry.on_win, entry.on_loss, luck))
            if isinstance(entry.content, Part):
                plans.append(Played(entry.content.form, entry.content.staging.new_game))
                self._look_ahead(number, _outlook_in(entry.content.staging.new_game()))
            else:
                plans.append(entry.content)
        atlas = atlas_of(zone_graph(form.map))
        new_journey, assumed = self.travel.stage(form, rules.settings, plans, atlas)
        camp = _outlook_in(new_journey().camp)
        camp.in_adventure = camp.goes_on = True
        limit = self.parts[0].rules.settings.round_limit
        route = Route(stops, new_journey, self.travel.merging, self.travel.gauges, limit)
        return Staging(
            partial(new_adventure, route),
            [*self._said("assumptions", "{text} in {title}"), *assumed * (len(stops) > 1)],
            list(self._said("notes", "{title}: {text}")),
            self._coverage(),
            list(dict.fromkeys(b for part in self.parts for b in part.staging.breaches)),
        )

    def _look_ahead(self, number: int, outlook: Outlook) -> None:
        entry = self.entries[number]
        outlook.in_adventure = True
        outlook.goes_on = number + 1 < len(self.entries)
        outlook.second_chance = entry.on_loss not in (DEFEAT, len(self.entries))
        rested = refreshed = False
        while 0 <= entry.on_win < len(self.entries):
            entry = self.entries[entry.on_win]
            if isinstance(entry.content, Part):
                outlook.scenes_left += 1
                outlook.before_rest += not rested
                outlook.before_refresh += not refreshed
            else:
                rested = rested or entry.content.rests
                refreshed = refreshed or entry.content.ends_session

    def _said(self, what: str, of_some: str) -> Iterator[str]:
        """Each remark once, with the scenes that it is about unless it is about them all."""
        titles: dict[str, list[str]] = {}
        for part in self.parts:
            for text in getattr(part.staging, what):
                titles.setdefault(text, []).append(part.title)
        for text, where in titles.items():
            everywhere = len(where) == len(self.parts)
            yield text if everywhere else of_some.format(text=text, title=", ".join(where))

    def _coverage(self) -> dict[str, str]:
        by_topic: dict[str, dict[str, list[str]]] = {}
        for part in self.parts:
            for topic, text in part.staging.coverage.items():
                by_topic.setdefault(topic, {}).setdefault(text, []).append(part.title)
        return {
            topic: "; ".join(
                text if len(where) == len(self.parts) else f"in {', '.join(where)}, {text}"
                for text, where in texts.items()
            )
            for topic, texts in by_topic.items()
        }


def _outlook_in(game: Game) -> Outlook:
    """Every game of one staging shares it."""
    actor = game.actors[0]
    assert isinstance(actor, Adventurer)
    return actor.outlook


def _narrate(sentences: Mapping[str, str], game: System, event: Event) -> str:
    if event.kind not in sentences:
        return game.narrate(event)
    return sentences[event.kind].format(**event._asdict(), s="s" * (event.amount != 1))
