from conformance import Conforms
from fate_scenarios import conflicts


class TestFateCore(Conforms):
    rules = "fate-core"

    def scenarios(self):
        return conflicts(self.rules)
