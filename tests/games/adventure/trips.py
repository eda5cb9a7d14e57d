"""An adventure that a test walks through, deciding how each scene goes."""

from support import Events, Table

from autoplay.engine.actors import CONCEDED, FOES, PARTY, TAKEN_OUT
from autoplay.engine.dice import Dice, ScriptedDice

REST = {"rest": True}
SESSION = {"end": "session"}
SCENARIO = {"end": "scenario"}


def fight(title=None, **keys):
    return {"foes": [{"name": "Thug"}], **({"title": title} if title else {}), **keys}


class Trip(Table):
    """It stands at the start of a scene, or at the adventure's end. Nobody acts unless told to."""

    def __init__(self, *scenes, dice=None, **document):
        super().__init__(scenes=list(scenes), **document)
        self._go_on(dice)

    @property
    def scene(self):
        return self.game.stage.game

    @property
    def title(self):
        return self.game.stage.stop.title

    def __getitem__(self, name):
        cast = self.game.downtime.party_game.actors if self.game.over else self.scene.actors
        return next(actor for actor in cast if actor.name == name)

    def win(self, dice=None):
        """`dice` are all that are rolled between this scene and the next."""
        return self._end(FOES, TAKEN_OUT, dice)

    def lose(self, dice=None, status=CONCEDED):
        return self._end(PARTY, status, dice)

    def play_out(self, dice=None):
        start = len(self.game.log)
        self.game.dice = Dice()
        while self.game.playing:
            self.game.advance()
        self._go_on(dice)
        return Events(self.game.log[start:])

    def _end(self, side, status, dice):
        for actor in self.scene.actors:
            if actor.side == side and actor.standing:
                actor.leave(status)
        return self.play_out(dice)

    def _go_on(self, dice):
        self.game.dice = scripted = Dice() if dice is None else ScriptedDice(dice)
        while not (self.game.playing or self.game.over):
            self.game.advance()
        assert dice is None or not scripted.values
        self.game.dice = Dice()
