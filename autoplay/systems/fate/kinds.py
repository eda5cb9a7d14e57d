"""Fate's kinds of scene other than a conflict, as the rest of the product sees them."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from autoplay.engine.zones import Atlas
from autoplay.files.toml import shipped
from autoplay.systems.fate.contest.levers import action_levers, challenge_levers, contest_levers
from autoplay.systems.fate.contest.schema import ActionScene, ChallengeScene, ContestScene
from autoplay.systems.fate.contest.staging import stage_action, stage_challenge, stage_contest
from autoplay.systems.fate.project.levers import project_levers
from autoplay.systems.fate.project.schema import ProjectScene
from autoplay.systems.fate.project.staging import stage as stage_project
from autoplay.systems.fate.sorcery.levers import spell_levers
from autoplay.systems.fate.sorcery.schema import SpellScene
from autoplay.systems.fate.sorcery.staging import stage as stage_spell
from autoplay.systems.fate.sorcery.state.cards import ENERGIES
from autoplay.systems.fate.system import FATE
from autoplay.systems.fate.words.narration import narrate
from autoplay.systems.levers import Levers
from autoplay.systems.schema import SceneForm
from autoplay.systems.system import Column, Finding, Staging, System

TEMPLATES = shipped(__package__, "templates/kinds") | {"spell": FATE.templates["fate-of-bayern"]}


def _kind(
    marker: str,
    scene: type[SceneForm],
    stage: Callable[[Any, Any, Atlas], Staging],
    levers: Callable[[Any, Any], Levers],
    round_word: str,
    **words: Any,
) -> System:
    return replace(
        FATE,
        marker=marker,
        scene=scene,
        stage=stage,
        templates={marker: TEMPLATES[marker]},
        narrate=partial(narrate, round_word=round_word),
        words=replace(FATE.words, rounds=f"{round_word.lower()}s", **words),
        levers=levers,
    )


PROJECT = _kind(
    "project",
    ProjectScene,
    stage_project,
    project_levers,
    "Round",
    give_up="give up",
    budget="fate_points_in_all",
    dealt=Column("progress", "progress"),
    findings=(
        Finding("scenes", "scenes begun", "mean"),
        Finding("sessions", "sessions begun", "mean"),
    ),
)
SPELL = _kind(
    "spell",
    SpellScene,
    stage_spell,
    spell_levers,
    "Turn",
    give_up="release",
    dealt=Column("power", "power drawn"),
    findings=(
        Finding("clean_casting", "cast cleanly", "share"),
        Finding("harmonics", "cast with harmonics", "share"),
        *(Finding(f"{energy}_harmonics", f"{energy} harmonics", "share") for energy in ENERGIES),
        Finding("chosen_harmonics", "harmonics of the Host's choice", "share"),
        Finding("wild_spell", "a wild spell", "share"),
    ),
)
CONTEST = _kind(
    "contest",
    ContestScene,
    stage_contest,
    contest_levers,
    "Exchange",
    give_up="drop out",
    dealt=Column("victories", "victories"),
)
CHALLENGE = _kind(
    "challenge",
    ChallengeScene,
    stage_challenge,
    challenge_levers,
    "Task",
    dealt=Column("tasks_done", "tasks done"),
    findings=(Finding("tasks_done", "tasks done", "mean"),),
)
ACTION = _kind(
    "action",
    ActionScene,
    stage_action,
    action_levers,
    "Roll",
    dealt=Column("shifts_dealt", "shifts"),
    findings=(
        Finding("with_style", "success with style", "share"),
        Finding("shifts_dealt", "shifts", "mean"),
    ),
)
FATE_KINDS = [PROJECT, SPELL, CONTEST, CHALLENGE, ACTION]
