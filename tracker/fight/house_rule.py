"""A rule on which tables differ."""

from collections.abc import Sequence
from typing import ClassVar

from msgspec import Struct

from tracker.fight.state import Fight


class HouseRule(Struct, frozen=True, eq=False):
    """A house rule. The first choice is the default."""

    SECTION: ClassVar = "rule"
    key: str
    choices: Sequence[str]
    help: str

    def __call__(self, fight: Fight) -> str:
        chosen = fight.settings.get(self.SECTION)
        return chosen.get(self.key, self.choices[0]) if chosen else self.choices[0]
