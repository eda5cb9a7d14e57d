"""Turns a scenario's characters into the sheets that the rules read."""

from librt.vecs import vec
from mypy_extensions import i64

from autoplay.engine.actors import PARTY
from autoplay.engine.errors import InputError, within
from autoplay.engine.names import fold, look_up
from autoplay.engine.zones import ZoneMap
from autoplay.games.base_forms import starting_zone
from autoplay.games.vale.schema import gear
from autoplay.games.vale.schema.scene import ValeCharacter, ValeScene
from autoplay.games.vale.schema.skills import SkillList
from autoplay.games.vale.settings import ValeSettings
from autoplay.games.vale.state import sheet as sheets
from autoplay.games.vale.state.dice import ONE_D
from autoplay.games.vale.state.gear import MORTAL_SCALE, OTHERWORLD_SCALE, PARAGON_SCALE, Weapon
from autoplay.games.vale.state.sheet import KINDS, ROLLED, Advance, Sheet


def harm_model(entry: ValeCharacter, settings: ValeSettings) -> int:
    if entry.incorporeal:
        return sheets.NOTHING
    if entry.horde:
        return sheets.HEALTH_ONLY
    if entry.kind == "paragon":
        return sheets.CONDITIONS if settings.paragon_conditions else sheets.HEALTH_ONLY
    if entry.kind == "mortal" and settings.mortal_thresholds:
        return sheets.THRESHOLDS
    if entry.difficulty:
        return sheets.HEALTH_ONLY
    if entry.kind in ("monster", "infernal") and not settings.monster_injuries:
        return sheets.HEALTH_ONLY
    return sheets.HEALTH_AND_INJURIES


def has_health(entry: ValeCharacter, settings: ValeSettings) -> bool:
    return harm_model(entry, settings) in (sheets.HEALTH_AND_INJURIES, sheets.HEALTH_ONLY)


def rating(entry: ValeCharacter, settings: ValeSettings) -> int:
    """The one number that stands in for all its skills, or 0."""
    if entry.difficulty:
        return entry.difficulty
    if entry.kind == "paragon" and settings.paragon_total:
        return settings.paragon_total + settings.specialty_bonus * bool(entry.specialties)
    return 0


class SheetMaker:
    def __init__(
        self, scene: ValeScene, settings: ValeSettings, skills: SkillList, zone_map: ZoneMap
    ) -> None:
        self._settings, self._skills, self._zone_map = settings, skills, zone_map
        self._rounds_before = scene.rounds_before
        self._kinds = {entry.kind for entry in [*scene.party, *scene.foes]}

    def sheets(self, side: int, entry: ValeCharacter) -> list[Sheet]:
        # A first copy keeps its dice when others are added beside it.
        streams = [f"{fold(entry.name)}#{number}" for number in range(entry.copies)]
        return [
            self._sheet(name, stream, side, entry)
            for name, stream in zip(entry.copy_names(), streams, strict=True)
        ]

    def _sheet(self, name: str, stream: str, side: int, entry: ValeCharacter) -> Sheet:
        settings, scale = self._settings, self._scale(entry)
        hands = Weapon(gear.BARE_HANDS, ONE_D, 1, 0, scale)
        sheet = Sheet(name, stream, side, KINDS.index(entry.kind), hands)
        sheet.zone = starting_zone(self._zone_map, entry)
        sheet.player = side == PARTY and entry.has_magic
        sheet.horde = entry.horde
        sheet.arrives = max(entry.arrival_round - self._rounds_before, 1)
        sheet.scale = scale
        sheet.pace = self._pace(entry)
        sheet.harm = harm_model(entry, settings)
        sheet.warded = entry.kind == "paragon" and settings.paragon_immunity
        sheet.disguised = entry.disguised
        self._attributes(sheet, entry)
        self._abilities(sheet, entry)
        self._equip(sheet, entry)
        self._group_injuries(sheet)
        with within("advances"):
            sheet.advances = self._advances(sheet, entry)
        with within("hurt"):
            self._starting_wounds(sheet, entry)
        return sheet

    def _scale(self, entry: ValeCharacter) -> int:
        if entry.kind == "paragon" and self._settings.paragon_scale:
            return PARAGON_SCALE
        return MORTAL_SCALE if entry.kind == "mortal" else OTHERWORLD_SCALE

    def _pace(self, entry: ValeCharacter) -> int:
        pace = 1
        if self._settings.mortals_alternate and entry.kind == "mortal" and len(self._kinds) > 1:
            pace *= 2
        if self._settings.paragon_alternates and entry.kind != "paragon":
            pace *= 2 if "paragon" in self._kinds else 1
        return pace

    def _attributes(self, sheet: Sheet, entry: ValeCharacter) -> None:
        settings = self._settings
        if has_health(entry, settings):
            members = entry.count if entry.horde else 1
            sheet.health = entry.health * members if entry.health else ROLLED
        if entry.numen is not None:
            sheet.numen = entry.numen
        elif entry.kind == "infernal" or (entry.rolled and entry.has_magic):
            sheet.numen = ROLLED
        elif entry.has_magic:
            sheet.numen = min(settings.starting_numen)
        if sheet.player:
            sheet.fate = settings.starting_fate if entry.fate is None else entry.fate
        elif entry.fate is not None:
            raise InputError("only players' characters, who are of the Folk, have FATE", "fate")

    def _abilities(self, sheet: Sheet, entry: ValeCharacter) -> None:
        settings, skills = self._settings, self._skills
        with within("skills"):
            if len({fold(name) for name in entry.skills}) < len(entry.skills):
                raise InputError("a skill is given twice, in different spellings. Keep one.")
            sheet.ranks = vec[i64](skills.spread(entry.skills.items()))
        sheet.rolls_skills = entry.rolled and not entry.skills
        sheet.rating = rating(entry, settings)
        sheet.rolls = not (settings.difficulty_foes if entry.difficulty else sheet.rating)
        sheet.difficulty_only = bool(entry.difficulty) and not sheet.rolls
        if sheet.rating and not entry.difficulty and entry.specialties:
            sheet.shot_penalty = settings.specialty_bonus
        sheet.specialties = {} if sheet.rating else gear.specialties_of(entry)
        sheet.wills_by_rating = sheet.rating > 0 and not (
            entry.difficulty and entry.numen is not None
        )
        sheet.armor_penalty = gear.armor_penalty(entry, settings)
        sheet.armor_mastered_at = gear.mastered_at(gear.ARMOR_SPECIALTY, entry)
        if gear.is_encumbered(entry, settings):
            hindered = [(name, settings.encumbrance_penalty) for name in settings.encumbered_skills]
            sheet.load = gear.load_of(entry, settings, skills.spread(hindered))
        amounts = [
            (item.skill, settings.equipment_bonus if item.bonus is None else item.bonus)
            for item in entry.equipment
            if item.skill
        ]
        with within("equipment"):
            sheet.adjustments = vec[i64](skills.spread(amounts))

    def _equip(self, sheet: Sheet, entry: ValeCharacter) -> None:
        settings = self._settings
        for form in entry.weapon:
            weapon = gear.weapon_of(form, entry, sheet.scale, settings)
            if entry.incorporeal:
                sheet.power = weapon
            elif form.ranged:
                sheet.bow = weapon
            else:
                sheet.weapon = weapon
        if entry.kind == "wraith":
            sheet.power = Weapon("a draining touch", ONE_D, settings.drain_dice, 0, sheet.scale)
            sheet.power.drains = True
        for each in (sheet.hands, sheet.weapon, sheet.bow):
            if each and not sheet.rating:
                each.mastered_at = gear.mastered_at(each.name, entry)
        sheet.armor = gear.armor_of(entry, settings)
        if entry.shield:
            shield = getattr(settings.shields, entry.shield)
            sheet.shield_cover = shield.cover
            if not gear.takes_both_hands(entry.weapon_that_is(ranged=False)):
                sheet.shield_bonus = shield.fighting
        metals = [entry.armor_material, *(form.material for form in entry.weapon)]
        sheet.bears_darkmetal = entry.kind == "folk" and "darkmetal" in metals
        sheet.backpack = entry.backpack
        sheet.elixirs = entry.elixirs
        sheet.talismans = vec[i64](entry.talismans)

    def _advances(self, sheet: Sheet, entry: ValeCharacter) -> list[Advance]:
        if entry.advances and not sheet.player:
            raise InputError("only players' characters, who are of the Folk, earn XP")
        listed = self._skills.names[: len(self._skills.names) - len(self._skills.unlisted)]
        known = {"HEALTH": sheets.MORE_HEALTH, "NUMEN": sheets.MORE_NUMEN}
        known |= {name: number for number, name in enumerate(listed)}
        remedy = 'Write a Specialty as { specialty = "sword" }.'
        return [
            Advance(each.more, look_up("advance", each.more, known, remedy))
            if each.more
            else Advance(f"a Specialty in {each.specialty}", sheets.NEW_SPECIALTY)
            for each in entry.advances
        ]

    def _group_injuries(self, sheet: Sheet) -> None:
        """Lets the solver merge Injuries that differ only in skills which are never rolled."""
        in_play = sorted(self._skills.checked | ({sheets.SENSING} if sheet.bow else set()))
        sheet.skills_in_play = vec[i64](in_play)
        tables = [self._skills.penalties(row) for row in self._settings.injuries]
        effects = [[penalties[skill] for skill in in_play] for penalties in tables]
        likeness = [effects.index(each) if any(each) else sheets.HARMLESS for each in effects]
        sheet.injury_likeness = vec[i64](likeness)

    def _starting_wounds(self, sheet: Sheet, entry: ValeCharacter) -> None:
        settings = self._settings
        if has_health(entry, settings):
            lowest_roll = settings.base_health + settings.health_dice
            if entry.hurt.damage >= (lowest_roll if sheet.health == ROLLED else sheet.health):
                raise InputError("this would leave no HEALTH to start with. Lower it.", "damage")
            sheet.damage = entry.hurt.damage
        table = {injury.name: kind for kind, injury in enumerate(settings.injuries)}
        sheet.injuries = [look_up("Injury", name, table) for name in entry.hurt.injuries]
