"""Fate's stat blocks and scenes, for the run sheet. Numbers are those that play starts from."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby
from typing import Any

from autoplay.engine.actors import FOES, SIDES
from autoplay.games.briefing import (
    Briefing,
    Line,
    Stakes,
    StatBlock,
    Track,
    blank_boxes,
    copies_of,
    in_words,
    with_copies,
)
from autoplay.games.fate.contest.schema import (
    ActionForm,
    ActionScene,
    ChallengeScene,
    ContestScene,
)
from autoplay.games.fate.project.schema import ProjectScene
from autoplay.games.fate.rules.scene import Scene
from autoplay.games.fate.schema.boons import written
from autoplay.games.fate.schema.scene import AnyFateScene, FateCharacter, FateScene
from autoplay.games.fate.schema.stunts import StuntForm
from autoplay.games.fate.settings import FateSettings
from autoplay.games.fate.sorcery.schema import SpellScene
from autoplay.games.fate.state.character import Character
from autoplay.games.fate.state.sheet import HARMS, HOPELESS, TIERS, Boxes, Profile
from autoplay.games.fate.state.stress import has
from autoplay.games.scripting.briefing import all_named, goal, part_in_the_scene
from autoplay.games.scripting.levers import Lever

ROUND = "exchange"
ROLL_WORDS = (("to", "action"), ("with", "skill"))
LEVERS = tuple(
    Lever(
        f"Give the {side} a new aspect on the scene, with two free invokes",
        side == "foes",
        {"add_aspect": {"name": "A Turn of Events", key: 2}},
    )
    for side, key in zip(SIDES, ("party_invokes", "foe_invokes"), strict=True)
)


def conflict_briefing(scene: FateScene, settings: FateSettings, game: Any) -> Briefing:
    lines = [
        goal(scene.objective, ROUND),
        ("Surprised", f"the {scene.surprised}" * bool(scene.surprised)),
        ("Hazards", "; ".join(all_named(scene.hazards))),
        *_scene_lines(scene),
    ]
    zones = {zone: all_named(aspects) for zone, aspects in scene.map.aspects.items()}
    blocks = [*_foes(scene, game), *_pool(game)]
    return Briefing(blocks, _order(game), lines, zones, healed="stress boxes")


def project_briefing(scene: ProjectScene, settings: FateSettings, game: Any) -> Briefing:
    project = scene.project
    methods = [
        f"{each.skill}{f' ({each.field})' * bool(each.field)}"
        f" against {project.risk_of(each) or 'the difficulty'}"
        for each in project.methods
    ]
    lines = [
        ("Difficulty", "" if project.difficulty is None else f"{project.difficulty:+d}"),
        ("Risks", ", ".join(f"{name} {risk.rating:+d}" for name, risk in project.risks.items())),
        ("Methods", "; ".join(methods)),
        ("Sticking point", project.sticking_point.name if project.sticking_point else ""),
        ("Weak point", project.weak_point.name if project.weak_point else ""),
        ("Aspects", "; ".join(all_named(project.aspects))),
        ("Requires", "; ".join(all_named(project.requires))),
        *(
            _stunt(held.stunt.form)
            for foe in game.foes.members
            for held in foe.stunts
            if held.stunt.listed
        ),
    ]
    tracks = [blank_boxes("Progress", game.plan.boxes, project.done)]
    figures = {"progress boxes to mark": str(game.plan.boxes - project.done)}
    if project.deadline:
        figures["rounds to the deadline"] = str(project.deadline)
        tracks.append(Track("Rounds", [str(n + 1) for n in range(project.deadline)]))
    block = StatBlock(project.name, "project", lines, [("", tracks)])
    stakes = Stakes("finish", figures)
    return Briefing([block, *_pool(game)], scene=_scene_lines(scene), stakes=stakes)


def spell_briefing(scene: SpellScene, settings: FateSettings, game: Any) -> Briefing:
    spell, cost = scene.spell, game.spell.cost
    items = in_words({"base": spell.base_cost} | spell.extra_cost)
    lines = [
        ("Cost", f"{cost} ({items}, less the caster's {game.spell.sorcery.name})"),
        ("Difficulty", f"{game.foes.members[0].rank(game.spell.difficulty):+d}"),
        ("Caster", game.caster.name),
        ("Study", f"difficulty {spell.study_difficulty:+d}"),
        ("Site", in_words(spell.site.model_dump(exclude_defaults=True))),
        ("Aspects", "; ".join(all_named(spell.aspects))),
    ]
    pooled = blank_boxes("Power", cost)
    tracks = [pooled if game.spell.pooled else _boxes("Power", game.spell.boxes, 0)]
    tracks += [blank_boxes("Host's fate points", spell.host_points)] * bool(spell.host_points)
    block = StatBlock(spell.name, f"{spell.energy} spell", lines, [("", tracks)])
    stakes = Stakes("cast it", {"power that it costs": str(cost)})
    return Briefing([block], scene=_scene_lines(scene), stakes=stakes)


def contest_briefing(scene: ContestScene, settings: FateSettings, game: Any) -> Briefing:
    contest = scene.contest
    theirs = contest.difficulty if contest.foe_difficulty is None else contest.foe_difficulty
    lines = [
        ("The party rolls", _rolled(contest.skill, contest.difficulty)),
        ("The foes roll", _rolled(contest.foe_skill or contest.skill, theirs)),
        ("Losing an exchange", f"a {contest.harm} hit of the margin" * bool(contest.harm)),
    ]
    victories = contest.victories or settings.contest_victories
    tracks = [(side, [blank_boxes("Victories", victories)]) for side in SIDES]
    blocks = [StatBlock("The contest", "", lines, tracks), *_foes(scene, game), *_pool(game)]
    stakes = Stakes("win the contest", {"victories needed": str(victories)})
    return Briefing(blocks, scene=_scene_lines(scene), stakes=stakes)


def challenge_briefing(scene: ChallengeScene, settings: FateSettings, game: Any) -> Briefing:
    tasks = scene.challenge.tasks
    need = f"{scene.challenge.need or len(tasks)} of {len(tasks)}"
    lines = [("Tasks needed", need), *_scene_lines(scene)]
    stakes = Stakes(figures={"tasks needed": need})
    return Briefing(list(map(_task, tasks)), scene=lines, stakes=stakes)


def action_briefing(scene: ActionScene, settings: FateSettings, game: Any) -> Briefing:
    stakes = Stakes(figures={"difficulty": f"{scene.action.difficulty:+d}"})
    return Briefing([_task(scene.action)], scene=_scene_lines(scene), stakes=stakes)


def _task(task: ActionForm) -> StatBlock:
    lines = [
        ("Roll", _rolled(task.skill, task.difficulty) + ", which is rolled too" * task.active),
        ("Who", task.who or ""),
        ("Helpers", in_words(task.helpers)),
    ]
    return StatBlock(task.name, "", lines, [("", [blank_boxes("Done", 1)])])


def _rolled(skills: list[str], difficulty: int | None) -> str:
    return " or ".join(skills) + ("" if difficulty is None else f" against {difficulty:+d}")


def _scene_lines(scene: AnyFateScene) -> list[Line]:
    return [
        ("Aspects", "; ".join(all_named([*scene.aspects, *scene.campaign_aspects]))),
        *map(_stunt, scene.modifiers),
    ]


def _pool(game: Scene) -> list[StatBlock]:
    boxes = [("", [blank_boxes("Fate points", game.foes.pool)])]
    return [StatBlock("Your pool", tracks=boxes)] if game.foes.pool else []


def _order(game: Scene) -> str:
    if game.rules.elective_order:
        return "Elective: whoever has acted names who goes next."
    order = " → ".join(" = ".join(each.name for each in tied) for tied in game.order.ranks)
    stunts = [(me.name, held.stunt) for me in game.characters for held in me.stunts]
    movers = [f"{s.name} ({name})" for name, s in stunts if s.initiative or s.order_skill]
    ties = f" Ties (=): {game.rules.tied_order}." * any(tied[1:] for tied in game.order.ranks)
    return f"{order}.{ties}" + f" This is before {', '.join(movers)}." * bool(movers)


def _foes(scene: AnyFateScene, game: Scene) -> Iterator[StatBlock]:
    """Those that the file lists, and then those that they bring, such as companions."""
    entries: Any = scene.sides()[FOES]
    listed = {name for entry in entries for name in entry.copy_names()}
    brought = [FateCharacter(name=c.name) for c in game.foes.members if c.name not in listed]
    for entry in [*entries, *brought]:
        copies: list[Character] = copies_of(entry, game)
        first = copies[0]
        sheet, members = first.sheet, max(first.members, entry.count * entry.is_group)
        about = f"{entry.nameless or TIERS[sheet.tier]}" + f", {members} strong" * (members > 1)
        block = StatBlock(
            entry.name, about, [*_lines(first, entry), *part_in_the_scene(entry, ROUND)]
        )
        if first.members > 1:
            yield replace(block, tracks=[("", [*_members(first)])])
        else:
            yield with_copies(block, [(each, [*_tracks(each)]) for each in copies])


def _lines(me: Character, entry: FateCharacter) -> Iterator[Line]:
    sheet = me.sheet
    sizes = [(n, _skills(me, sheet.profiles[n - 1])) for n in range(max(me.members, 1), 0, -1)]
    for skills, alike in groupby(sizes, key=lambda size: size[1]):
        most, *fewer = (size for size, _ in alike)
        label = f"With {f'{fewer[-1]}-' if fewer else ''}{most}" if sizes[1:] else "Skills"
        yield label, skills
    yield "Aspects", "; ".join(each.name + " (hidden)" * each.hidden for each in sheet.aspects)
    ratings = {"Weapon": sheet.weapon, "Armor": sheet.armor}
    for name, (body, mind) in ((name, list(each)) for name, each in ratings.items()):
        yield name, str(body) * bool(body) + f" ({mind} {HARMS[1]})" * (mind not in (0, body))
    yield "Actions", f"{sheet.actions} an {ROUND}" * (sheet.actions > 1)
    yield "Fate points", str(me.fate_points or "")
    extras = {"zone_attack", "ranges", "attached_to", "attuned", "weave"}
    yield "Also", in_words(entry.model_dump(include=extras, exclude_defaults=True))
    yield "Spells", "; ".join(all_named(entry.spells))
    yield "Patron", "; ".join(all_named([entry.patron] if entry.patron else []))
    played = {s.name: s for s in sheet.stunts if has(s.phases, me.phase) and s.listed}
    yield from (_stunt(stunt.form) for stunt in played.values())
    for form in entry.stunts:
        if form.label not in played and not form.effects:
            yield form.label, f"{in_words(form.notes or '')} (not in the odds)".strip()
    yield "Skilled at", in_words(entry.skilled_at)
    yield "Bad at", in_words(entry.bad_at)


def _skills(me: Character, profile: Profile) -> str:
    ranks = {skill.name: profile.ranks[skill.index] for skill in me.game.setup.skills.values()}
    rated = sorted(ranks.items(), key=lambda each: -each[1])
    return ", ".join(
        f"{name}\N{NO-BREAK SPACE}{rank:+d}" for name, rank in rated if rank and rank > HOPELESS
    )


def _stunt(form: StuntForm) -> Line:
    keys = {key: value for key, value in written(form).items() if key != "name"}
    bonus = f"{keys.pop('bonus'):+d}" if "bonus" in keys else ""
    rolls = [f"{word} {in_words(keys.pop(key))}" for word, key in ROLL_WORDS if key in keys]
    if "applies" in keys:
        keys["fits"] = f"{keys.pop('applies')} of the time"
    parts = [" ".join([bonus, *rolls]).strip(), in_words(keys)]
    return form.label, ", ".join(filter(None, parts))


def _tracks(me: Character) -> Iterator[Track]:
    for track in dict.fromkeys([me.body, me.mind]):
        if len(track.boxes.values):
            yield _boxes(track.boxes.name.capitalize(), track.boxes, track.marked)
    for place, slot in enumerate(me.sheet.slots):
        name = slot.name.removesuffix(" consequence").capitalize()
        yield Track(name, [str(slot.shifts)], frozenset([0] * has(me.taken, place)))
    if me.nameless:
        yield blank_boxes("Out", 1)


def _members(mob: Character) -> Iterator[Track]:
    """Each member's boxes and then its fall, in the order in which they are hit."""
    for size in range(mob.members, 0, -1):
        marked = mob.body.marked if size == mob.members else 0
        track = _boxes(f"#{size}", mob.sheet.profiles[size - 1].tracks[0], marked)
        yield replace(track, boxes=[*track.boxes, "out"])


def _boxes(name: str, boxes: Boxes, marked: int) -> Track:
    values = [str(value) for value in boxes.values]
    return Track(name, values, frozenset(n for n in range(len(values)) if has(marked, n)))
