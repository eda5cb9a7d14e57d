"""A Fate party between scenes: rests, and the ends of sessions and scenarios.

Fate Core, "Refresh" and "The GM and Fate Points". When those taken out return is ours.
"""

# Compiled by mypyc.

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from autoplay.engine.actors import PARTY, TAKEN_OUT, Actor
from autoplay.engine.dice import LAST_RUN
from autoplay.engine.game import OBJECTIVE_MET, Game
from autoplay.engine.state_codec import StateCodec
from autoplay.games.adventure.downtime import Downtime
from autoplay.games.fate.adventure.choices import GO_UNTREATED, TREATMENT, UNLIMITED
from autoplay.games.fate.adventure.downtime_rules import DowntimeRules, Pause
from autoplay.games.fate.adventure.party_member import PartyMember
from autoplay.games.fate.adventure.recovery import (
    NO_ROLL,
    NOTHING,
    SCENARIO,
    SCENE,
    SPANS,
    Calendar,
)
from autoplay.games.fate.adventure.treatment import Treatment, can_heal, heal
from autoplay.games.fate.project.project import Project
from autoplay.games.fate.rules.consequences import severity
from autoplay.games.fate.rules.scene import Scene
from autoplay.games.fate.rules.scene_end import begin_session, clear_stress
from autoplay.games.fate.sorcery.casting import Casting
from autoplay.games.fate.state.durability import stress_taken
from autoplay.games.fate.state.sheet import HOPELESS, PLAYER


@final
class OngoingProject:
    """A project's progress between the scenes in which it is worked on. Keeping it is ours."""

    def __init__(self, game: Game) -> None:
        """`game` is a game of the project for what happens to it between its scenes."""
        assert isinstance(game, Project)
        self.game: Final = game
        self.begun = False
        self._marked: i64 = 0
        self._met: i64 = 0
        self._progressed = False
        self._raised: Final = vec[i64]([0 for _ in game.plan.risks])

    @property
    def finished(self) -> bool:
        return self._marked >= self.game.plan.boxes

    def resume(self, project: Project) -> None:
        """Moves the progress into the scene, so that it is not in the state twice."""
        if self.begun:
            project.marked, project.met = self._marked, self._met
            project.progressed = self._progressed
            for place in range(i64(len(self._raised))):
                project.raised[place], self._raised[place] = self._raised[place], 0
            self._marked, self._met, self._progressed = 0, 0, False

    def suspend(self, project: Project) -> None:
        self.begun, self._marked, self._met = True, project.marked, project.met
        self._progressed = project.progressed and project.problem.triggers != 0
        for place in range(i64(len(self._raised))):
            self._raised[place] = project.raised[place]

    def serialize(self, codec: StateCodec) -> None:
        self.begun = codec.flag(self.begun)
        self._marked = codec.field(self._marked)
        self._met = codec.field(self._met)
        self._progressed = codec.flag(self._progressed)
        for place in range(i64(len(self._raised))):
            self._raised[place] = codec.field(self._raised[place])


@final
class FateDowntime(Downtime):
    def __init__(self, party_game: Scene, rules: DowntimeRules) -> None:
        party = [PartyMember(me, rules) for me in party_game.characters]
        super().__init__(party_game, party)
        self.rules: Final = rules
        self.party: Final = party
        self.calendar: Final = Calendar()
        self.projects: Final = [OngoingProject(new_game()) for new_game in rules.projects]
        self.owed_to_gm: i64 = 0
        self.treated: i64 = 0  # recovery rolls made in this rest, if it limits them
        self._slots: Final = [(t, place) for t in self.party for place in range(len(t.clocks))]
        # The mildest first, which frees slots for the rest and gives each consequence one try.
        by_grade = sorted(self._slots, key=lambda slot: slot[0].me.sheet.slots[slot[1]].severity)
        self._slots_to_heal: Final = by_grade if any(map(can_heal, party_game.characters)) else []

    def is_settled(self, stop: i64) -> bool:
        number = self.rules.project_at.get(int(stop))
        return number is not None and self.projects[number].finished

    def open_scene(self, scene: Game, stop: i64) -> None:
        assert isinstance(scene, Scene)
        if isinstance(scene, Project):
            self.projects[self.rules.project_at[int(stop)]].resume(scene)
        for each in self.party:
            if each.side_effects:
                for actor in scene.party.members:
                    if actor.name == each.me.name:
                        each.bring_side_effects(actor)
        # A project refills its pool from `opening_pool` as each of its own scenes ends.
        if scene.kind in ("conflict", "contest"):
            players = [c for c in scene.characters if c.sheet.tier == PLAYER]
            present = len([c for c in players if c.status != TAKEN_OUT])
            scene.foes.pool = scene.rules.gm_points_per_player * present + self.owed_to_gm
            scene.opening_pool, self.owed_to_gm = scene.foes.pool, 0

    def close_scene(self, scene: Game, stop: i64) -> None:
        assert isinstance(scene, Scene)
        if isinstance(scene, Project):
            self.projects[self.rules.project_at[int(stop)]].suspend(scene)
        self._let_staff_work(scene, self.rules.project_at.get(int(stop)))
        if isinstance(scene, Casting) and scene.ending == OBJECTIVE_MET:
            for each in self.party:
                if each.me.name == scene.caster.name:
                    each.suffer_side_effects(scene)
        if scene.rules.gm_points_per_player > 0:
            for foe in scene.foes.members:
                self.owed_to_gm += foe.payout
        self.calendar.in_scene = True
        for each in self.party:
            if not self.rules.stress_lasts:
                clear_stress(each.me)
            if self.rules.fallen_return == "next scene":
                each.get_up()
        self._end(SCENE)

    def _let_staff_work(self, scene: Scene, in_hand: int | None) -> None:
        """ "Projects": NPCs work while the party is elsewhere. Ours: their harm does not last."""
        for number, ongoing in enumerate(self.projects):
            game = ongoing.game
            if game.plan.staff and ongoing.begun and not ongoing.finished and number != in_hand:
                self._set_up(game, scene)
                ongoing.resume(game)
                game.leave_to_staff()
                ongoing.suspend(game)

    def _set_up(self, game: Project, luck_from: Game) -> None:
        game.reset(0, luck_from.dice_rng.below(LAST_RUN))
        game.dice, game.log = self.party_game.dice, self.party_game.log

    def pause(self, stop: i64, step: i64) -> bool:
        """A step for the rest, one for each roll that it may hold, and one for whatever ends."""
        pause, healing = self.rules.pauses[int(stop)], len(self._slots_to_heal)
        if pause.rests and step == 0:
            self._rest()
        elif pause.rests and step <= healing:
            patient, place = self._slots_to_heal[step - 1]
            wound = patient.wound_in(place)
            if wound is not None and not patient.fallen:
                heal(patient, wound, self.party, self.calendar)
        elif pause.rests and step <= healing + len(self._slots):
            self._treat(step - healing - 1, pause)
        else:
            self.treated = 0
            for each in self.party:
                for held in each.me.stunts:
                    held.next_scene()
            if pause.ends != NOTHING:
                self._end_session(pause.ends)
            return True
        return False

    def _rest(self) -> None:
        for each in self.party:
            if stress_taken(each.me) > 0:
                clear_stress(each.me)
                self.party_game.log_event("rested", each.me, None, 0)
            if self.rules.fallen_return != "never":
                each.get_up()

    def _treat(self, slot: i64, pause: Pause) -> None:
        patient, place = self._slots[slot]
        patient.start_what_needs_no_roll(self.calendar)
        treatment = self._treatment_for(slot, pause)
        if treatment is not None and self._is_wanted(treatment, slot, pause):
            self.treated += pause.treatments != UNLIMITED
            if treatment.roll():
                patient.clocks[place].start(self.calendar)
        patient.clear_what_is_over()

    def _treatment_for(self, slot: i64, pause: Pause) -> Treatment | None:
        patient, place = self._slots[slot]
        wound = patient.untreated(place)
        if wound is None or patient.fallen or patient.clocks[place].rule.difficulty == NO_ROLL:
            return None
        treatment = Treatment(patient, wound, self.party, pause, self.rules)
        return None if treatment.rank == HOPELESS else treatment

    def _is_wanted(self, treatment: Treatment, slot: i64, pause: Pause) -> bool:
        me, left = treatment.patient, pause.treatments - self.treated
        wanted = left > 0
        if wanted and self.council.is_asked(TREATMENT, me):
            later = [self._treatment_for(n, pause) for n in range(int(slot) + 1, len(self._slots))]
            known = {
                "severity": int(severity(me, treatment.wound)),
                "edge": int(treatment.edge),
                "left": int(left),
                "easier": len([t for t in later if t is not None and t.edge > treatment.edge]),
            }
            wanted = self.council.ask(TREATMENT, me, known) is not GO_UNTREATED
        if not wanted:
            self.party_game.log_event("untreated", me, None, 0, treatment.wound.name)
        return wanted

    def _end(self, span: i64) -> None:
        for each in self.party:
            each.start_what_needs_no_roll(self.calendar)
            each.note_end(span, self.calendar)
        self.calendar.end(span)

    def _end_session(self, span: i64) -> None:
        self.party_game.log_event("span ends", None, None, 0, SPANS[span])
        for ongoing in self.projects:
            if ongoing.begun and not ongoing.finished and ongoing.game.problem.triggers:
                self._close_session_on(ongoing)
        self._end(span)
        for each in self.party:
            me = each.me
            surplus = me.fate_points - me.sheet.refresh
            if span >= SCENARIO and self.rules.scenario_resets_points and surplus > 0:
                me.fate_points -= surplus
                self.party_game.log_event("reset", me, None, surplus)
            each.side_effects = 0
            begin_session(me)

    def _close_session_on(self, ongoing: OngoingProject) -> None:
        """The project's stunts may set it back, or hurt those who worked on it."""
        game = ongoing.game
        self._set_up(game, self.party_game)
        workers = {c.name: c for c in game.characters if c.side == PARTY}
        present = [each for each in self.party if each.me.name in workers]
        for each in present:
            each.enter_scene(workers[each.me.name])
        ongoing.resume(game)
        game.close_session()
        ongoing.suspend(game)
        for each in present:
            each.leave_scene(workers[each.me.name])
            if self.rules.fallen_return == "next scene":
                each.get_up()

    def serialize(self, codec: StateCodec) -> None:
        self.owed_to_gm = codec.field(self.owed_to_gm)
        self.treated = codec.field(self.treated)
        self.calendar.serialize(codec)
        for each in self.party:
            each.serialize(codec)
        for ongoing in self.projects:
            ongoing.serialize(codec)

    def write_gauges(self, member: Actor, row: vec[i64]) -> vec[i64]:
        return self.party[member.index].write_gauges(row)
