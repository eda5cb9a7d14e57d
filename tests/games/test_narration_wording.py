"""Sentences stay grammatical whatever the name or the number."""

import pytest
from support import scenario

from autoplay.engine.actors import FOES
from autoplay.engine.events import Event
from autoplay.games.fate.narration import narrate
from autoplay.games.fate.state.aspects import ADVANTAGE
from autoplay.games.vale import narration as vale


@pytest.mark.parametrize("words", ["a 1", "an 8", "an 11", "a 12", "an 18", "an 80", "a 110"])
def test_a_number_takes_the_article_that_it_is_said_with(words):
    hit = Event(1, "hit", "Ada", "", int(words.split()[1]), "physical")
    assert narrate(hit).strip() == f"Ada takes {words}-shift physical hit."


def test_a_plural_name_takes_only_an_apostrophe():
    assert "blocks Dockhands' way" in narrate(Event(1, "block", "Ada", "Dockhands", 0, ""))
    assert "Raiders' last shot" in vale.narrate(Event(1, "empty", "Raiders", "", 0, ""))
    game = scenario(party=[{"name": "Ada"}], foes=[{"name": "Dockhands"}]).prepared.new_game()
    assert [each.boost.name for each in game.characters] == ["Ada's boost", "Dockhands' boost"]


def test_an_advantage_that_is_removed_is_said_to_be_somebodys():
    game = scenario(party=[{"name": "Ada"}], foes=[{"name": "Rusk"}]).prepared.new_game()
    advantage = game.scene_aspects.gain(ADVANTAGE + FOES)
    told = narrate(Event(1, "advantage removed", "Ada", "", 0, advantage.describe_with_side()))
    assert told.strip().startswith("Ada removes the foes' advantage on the scene")
