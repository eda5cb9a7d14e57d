"""The `creature` key, the ready parties, and the stored threats."""

import json

import pytest
from measure_bestiary import EDITIONS, chance_to_win, fight
from support import scenario

from autoplay.engine.errors import InputError
from autoplay.games.bestiary import HERO
from autoplay.games.fate.schema.bestiary import creatures
from autoplay.scenario.stored import StoredScenario

FOES = {each.name: each for each in creatures() if each.role != HERO}


def against(foe, rules="fate-core"):
    return scenario(rules=rules, include="fantasy-party", foes=[foe])


@pytest.mark.parametrize("rules", EDITIONS)
@pytest.mark.parametrize("cast", ["fantasy-party", "modern-party", "starship-crew"])
def test_every_sheet_is_wholly_modelled(cast, rules):
    loaded = scenario(rules=rules, include=cast, foes=[{"creature": name} for name in FOES])
    assert len(loaded.form.party) == 4
    assert loaded.notes == []
    assert all(stunt.effects for _, entry in loaded.form.cast() for stunt in entry.stunts)


def test_the_rules_choose_between_skills_and_approaches():
    core, accelerated = (against({"creature": "Ogre"}, r).form for r in EDITIONS[::2])
    assert (core.foes[0].name, core.foes[0].skills["Fight"]) == ("Ogre", 5)
    assert accelerated.foes[0].skills == {"Forceful": 4, "Careful": 1}
    assert sorted(accelerated.party[0].skills.values()) == [1, 1, 2, 2, 3]


def test_keys_beside_it_win_and_survive_edits_and_storage():
    loaded = against({"creature": "ogre", "name": "Grum", "skills": {"fight": 7}})
    for version in (loaded.edited({"Grum.weapon": 1}), StoredScenario.of(loaded).restored()):
        assert version.form.foes[0].skills == {"Physique": 4, "Athletics": 2, "Will": 1, "fight": 7}


def test_an_adventure_takes_creatures():
    scenes = [{"foes": [{"creature": "goblins"}]}]
    trip = scenario(rules="fate-accelerated", include="modern-party", scenes=scenes)
    assert trip.parts[0].form.foes[0].skills == {"Sneaky": 1}


def test_mistakes_are_refused():
    with pytest.raises(InputError, match='Did you mean "ogre"'):
        against({"creature": "oger"})
    with pytest.raises(InputError, match="needs skills that these rules lack: Fight"):
        against({"creature": "ogre"}, "dungeon-of-fate")
    with pytest.raises(InputError, match="cannot be swapped"):
        against({"creature": "ogre"}).edited({"Ogre.creature": "sniper"})


def test_list_shows_every_foes_threat_in_each_edition(cli):
    rows = json.loads(cli("list", "bestiary", "--json").stdout)["bestiary"]
    threats = {row["name"]: row["threat"] for row in rows if "threat" in row}
    assert threats.keys() == FOES.keys()
    assert all(text.count("±") == len(EDITIONS) for text in threats.values())
    assert threats["goblins"].startswith("fate-core over 12")
    assert "in groups of" in next(row["kind"] for row in rows if row["name"] == "goblins")
    assert "dune lizard" in [row["name"] for row in rows]


@pytest.mark.parametrize("rules", EDITIONS)
def test_stored_threats_are_not_stale_by_much(rules):
    """If this fails, run training/measure_bestiary.py. The mean gap's error is about 5 points."""
    sample = ["ogre", "young dragon", "sniper", "mercenaries", "rogue agent", "plasma gunner"]
    gaps = [
        chance_to_win(fight(name, threat.number, rules), runs=20).value - threat.win
        for name in sample
        for threat in [FOES[name].threats[rules]]
    ]
    assert abs(sum(gaps)) / len(gaps) < 0.15
    assert max(map(abs, gaps)) < 0.4
