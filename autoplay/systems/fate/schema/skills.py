"""The skills that a scenario knows, and what each can do to an enemy."""

from collections.abc import Iterable, Mapping

from autoplay.engine.errors import InputError, unknown, within
from autoplay.engine.names import fold
from autoplay.systems.fate.schema.scene import FateCharacter, FateScene
from autoplay.systems.fate.schema.settings import FateSettings
from autoplay.systems.fate.state.sheet import HARMS, MENTAL, PHYSICAL, Method, Skill

HOW_TO_DECLARE = 'To add a skill, put skills = ["{}"] at the top of the scenario.'


class SkillList:
    def __init__(self, scene: FateScene, settings: FateSettings) -> None:
        self.by_folded_name: dict[str, Skill] = {}
        self.harms = [PHYSICAL, MENTAL] if scene.harm == "both" else [HARMS.index(scene.harm)]
        self._settings = settings
        self.declared = [*settings.skills, *settings.extra_skills, *scene.skills]
        self.used = [
            *(obstacle.skill for obstacle in scene.map.obstacles if obstacle.skill),
            *(task.skill for task in scene.objective.tasks),
        ]
        for name in [*self.declared, *self.used]:
            self.by_folded_name.setdefault(fold(name), Skill(name, len(self.by_folded_name)))
        self._attacks = self._attack_methods()
        self._trained = {
            fold(name) for name, use in settings.attacks.items() if use and use.trained
        }
        self._slow = self.of_setting("slow_skills", settings.slow_skills)
        self._defenses = self.of_setting("advantage_defenses", settings.advantage_defenses)

    def find(self, name: str) -> Skill:
        if fold(name) not in self.by_folded_name:
            known = [skill.name for skill in self.by_folded_name.values()]
            raise InputError(unknown("skill", name, known, HOW_TO_DECLARE.format(name)))
        return self.by_folded_name[fold(name)]

    def of_setting(self, setting: str, names: Iterable[str]) -> list[Skill]:
        with within("rules", setting):
            return [self.find(name) for name in names]

    def numbers(self, key: str, given: Mapping[str, int]) -> dict[Skill, int]:
        """A sheet's table of a number for each skill."""
        found: dict[Skill, int] = {}
        with within(key):
            for name, number in given.items():
                if self.find(name) in found:
                    raise InputError(f'"{name}" is given twice. Keep one.')
                found[self.find(name)] = number
        return found

    def ranks(self, character: FateCharacter) -> list[int]:
        given = self.numbers("skills", character.skills)
        return [given.get(skill, 0) for skill in self.by_folded_name.values()]

    def attacks(self, character: FateCharacter) -> list[Method]:
        return [method for method in self._usable(character) if method.harm in self.harms]

    def ploys(self, character: FateCharacter) -> list[Method]:
        """Any skill can create an advantage. An attack skill keeps its range and defenses."""
        reach = self._settings.advantage_range
        return self._usable(character) + [
            Method(skill, self.harms[0], reach, self._defenses)
            for skill in self.by_folded_name.values()
            if skill not in self._attacks and skill not in self._slow
        ]

    def _usable(self, character: FateCharacter) -> list[Method]:
        ranges = self.numbers("ranges", character.ranges)
        for skill in ranges.keys() - self._attacks.keys():
            raise InputError(f"{skill.name} is no attack skill, so it has no range", "ranges")
        on_sheet = self.numbers("skills", character.skills)
        return [
            Method(skill, method.harm, ranges.get(skill, method.reach), method.defenses)
            for skill, method in self._attacks.items()
            if skill in on_sheet or fold(skill.name) not in self._trained
        ]

    def _attack_methods(self) -> dict[Skill, Method]:
        methods = {}
        for name, use in self._settings.attacks.items():
            if use:
                skill, *defenses = self.of_setting("attacks", [name, *use.defended_by])
                methods[skill] = Method(skill, HARMS.index(use.harm), use.range, defenses)
        return methods
