"""Where a command's names are looked up."""

from collections.abc import Callable, Container, Iterable, Mapping, Sequence
from itertools import count
from typing import Any

from msgspec import Struct

from events.base import Event, Id, Kind
from events.names import same_name
from events.refusal import Refusal
from tracker.fight.state import Character, Fight
from tracker.fight.system import System, system_names, system_of


class ParseContext(Struct, frozen=True, eq=False):
    current: Fight | None
    roster: Mapping[Id, Character] = {}
    fights: Mapping[str, int] = {}
    next_seq: int = 0
    pasted: str = ""
    """A player's post that came with the command."""
    first_id: Id = 0
    replaced: Mapping[str, Id] = {}
    """For an amendment: the first id that no later command uses, and whom the old command added."""
    archived: Container[int] = ()
    latest: Callable[[Kind], Iterable[Event]] = lambda _: ()
    """The campaign's last events of a kind, newest first."""

    @property
    def fight(self) -> Fight:
        if self.current is None:
            raise Refusal(f'No fight is under way. Start one, like this: fight "Bank job" {"|".join(system_names())}')
        return self.current

    @property
    def system(self) -> System[Any]:
        return system_of(self.fight)

    def ids_for(self, names: Sequence[str]) -> tuple[Id, ...]:
        """Whoever an amended command added keeps their id, and so their history. So does a single one renamed."""
        kept = {same_name(name, names) or name: who for name, who in self.replaced.items()}
        gone, new = kept.keys() - set(names), set(names) - kept.keys()
        if len(gone) == len(new) == 1:
            kept[new.pop()] = kept[gone.pop()]
        fresh = count(self.first_id or self.fight.new_id)
        return tuple(kept.get(name) or next(fresh) for name in names)
