"""What the files of the scenes without a fight share, and how those scenes are built."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from typing import Any

from pydantic import field_validator

from autoplay.engine.actors import PARTY
from autoplay.engine.errors import InputError
from autoplay.engine.game import Game
from autoplay.engine.names import look_up
from autoplay.engine.zones import ZoneMap
from autoplay.files.forms import Many, Name
from autoplay.games.base_forms import CharacterForm, grouped
from autoplay.games.fate.facts.vocabulary import VOCABULARY
from autoplay.games.fate.schema.character_limits import breaches
from autoplay.games.fate.schema.fields import idle_fields
from autoplay.games.fate.schema.preparation import BuiltSetup, build_setup
from autoplay.games.fate.schema.remarks import general_remarks
from autoplay.games.fate.schema.scene import AnyFateScene, FateCharacter, FateScene
from autoplay.games.fate.schema.skills import Helpful
from autoplay.games.fate.settings import FateSettings
from autoplay.games.fate.state.roll import CREATE_ADVANTAGE, DEFEND, DISCOVER, OVERCOME
from autoplay.games.fate.state.settings import percent
from autoplay.games.fate.state.setup import Setup
from autoplay.games.fate.state.sheet import Skill
from autoplay.games.fate.state.stunts import ACTIVATED, AT_START, ON_ROLL, WHEN_ATTACKED, Stunt
from autoplay.games.game_system import PreparedScene

FOR_FIGHTS = ("weapon", "armor", "zone_attack", "ranges", "patron", "spells", "weave", "orders")
_BLANK = {key: field.default for key, field in FateCharacter.model_fields.items()}
CONFLICT_KEYS = FateScene.model_fields.keys() - AnyFateScene.model_fields.keys()


class NoncombatForm(AnyFateScene):
    helpful: Many[Name] | None = None
    """The skills that can create an advantage, besides those that the scene rolls. By default,
    every skill but those that attack; for a spell, only the skill of study."""

    @classmethod
    def hint_for(cls, key: str) -> str:
        if key in CONFLICT_KEYS:
            return "This kind of scene has no use for it. Remove it."
        return super().hint_for(key)

    @field_validator("map", mode="before")
    @classmethod
    def _has_no_zones(cls, value: Any) -> Any:
        if value and any(dict(value).values() if isinstance(value, dict) else [value]):
            raise ValueError("only a conflict has zones. Remove the map.")
        return value

    def sides(self) -> tuple[Sequence[FateCharacter], Sequence[FateCharacter]]:
        return self.party, []

    def built(
        self, settings: FateSettings, zone_map: ZoneMap, rolled: Sequence[str], **parts: Any
    ) -> BuiltSetup:
        """Built as a conflict with these `parts` would be: above all, its `foes`."""
        shared = {key: getattr(self, key) for key in AnyFateScene.model_fields if key != "map"}
        stand_ins = [foe for foe in parts["foes"] if foe.role.stands_for]
        shared["skills"] = [*self.skills, *(name for foe in stand_ins for name in foe.skills)]
        scene = FateScene.model_construct(**shared | parts)
        for side, entry in scene.cast():
            if isinstance(getattr(entry, "arrives", 1), str):
                problem = "only in a conflict can this be a condition. Give a number."
                raise InputError(problem, side, entry.name, "arrives")
        return build_setup(scene, settings, zone_map, rolled, Helpful(rolled, self.helpful))

    def advantage_skills(self) -> str:
        """The assumption, in words."""
        if self.helpful is None:
            return "any skill that is not just for attacks can create an advantage"
        return f"advantages are created with {', '.join(['the skills rolled', *self.helpful])}"


def rollers(setup: Setup, name: str | None, skills: list[Skill], field: str = "") -> list[int]:
    """The index of whoever is named, or else those of the party, the best-rated first."""
    able = {
        sheet.name: index
        for index, sheet in enumerate(setup.sheets)
        if sheet.side == PARTY and not sheet.leader and sheet.arrives == 1
    }
    if not able:
        raise InputError("nobody is there from the start to make the roll. Remove arrives.")
    if name:
        return [look_up("character", name, able, "It must be there from the start.")]

    def rating(index: int) -> int:
        sheet, bonus = setup.sheets[index], setup.rules.field_bonus
        return max(sheet.rank(s) + bonus * (sheet.fields.get(s) == field) for s in skills)

    return sorted(able.values(), key=rating, reverse=True)


def prepared_scene(
    built: BuiltSetup,
    settings: FateSettings,
    kind: Callable[..., Game],
    plan: object,
    assumptions: list[str],
    notes: Iterable[str] = (),
    *,
    unused: Sequence[str] = ("actions",),
    fields: Sequence[str | None] = (),
) -> PreparedScene:
    """`unused` names the keys of a sheet, apart from a fight's, that this kind has no use for.

    `fields` are those that its own rolls call for.
    """
    remarks = [
        *_remarks(built, settings, [*FOR_FIGHTS, *unused]),
        *idle_fields(built.scene, fields),
    ]
    return PreparedScene(
        partial(kind, built.setup, VOCABULARY, plan),
        [*assumptions, *_compels(settings)],
        [*built.notes, *notes, *grouped(remarks)],
        built.coverage,
        breaches(built.scene, settings),
    )


def _compels(settings: FateSettings) -> list[str]:
    chance = settings.noncombat_compel_chance
    return [] if percent(chance) == 0 else [f"{chance} of the party's rolls draw a compel"]


def _remarks(
    built: BuiltSetup, settings: FateSettings, unused: list[str]
) -> Iterator[tuple[str, str]]:
    for _, entry in built.scene.cast():
        in_use = ("patron", "spells") if _has_a_fitting_spell(entry, built) else ()
        for key in unused:
            if key not in in_use and getattr(entry, key) not in (0, _BLANK[key]):
                yield entry.name, f"the sheet's {key} key plays no part in this scene."
    for trigger in settings.triggers:
        yield trigger.name, "the rules' triggers fire only in a conflict."
    table = built.scene.foes[0].role.stands_for
    for sheet in built.setup.sheets:
        yield from ((sheet.name, remark) for remark in general_remarks(sheet, settings))
        if sheet.side == PARTY or not table:
            for stunt in sheet.stunts:
                if stunt.listed and _is_idle(stunt, table):
                    later = ", only in a fight, a project or a rest" if stunt.treat else ""
                    yield sheet.name, f'"{stunt.name}" plays no part in this scene{later}.'


def _has_a_fitting_spell(entry: CharacterForm, built: BuiltSetup) -> bool:
    rolled = set(map(built.skills.find, built.skills.rolled))
    patrons = [sheet.patron for sheet in built.setup.sheets if sheet.name in entry.copy_names()]
    spells = [spell for patron in patrons if patron for spell in patron.overcomes]
    return any(rolled.intersection(spell.instead_of) for spell in spells)


def _is_idle(stunt: Stunt, table: str) -> bool:
    """`table` is what the game master plays. A contest has none, as its foes are characters."""
    if stunt.summon or stunt.vanish:
        return True
    if stunt.trigger == ACTIVATED:
        if stunt.treat:
            return table != "project"
        mends = stunt.recover or stunt.remove or stunt.negate or stunt.place == "boost"
        return table not in ("project", "spell") or stunt.aims_at_enemy or not mends
    rolled = [CREATE_ADVANTAGE, OVERCOME, DISCOVER] + ([] if table else [DEFEND])
    if stunt.trigger in (AT_START, WHEN_ATTACKED) or not any(map(stunt.covers, rolled)):
        return True
    if stunt.trigger == ON_ROLL:
        rated = stunt.weapon or stunt.armor
        return bool(rated) and not (stunt.bonus or stunt.use or stunt.outcome)
    strikes = stunt.hit or stunt.worsen or stunt.redirect
    helps = stunt.place or stunt.recover or stunt.remove or stunt.armor or stunt.negate
    return bool(table and strikes) and not helps
