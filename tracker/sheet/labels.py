"""What an ability is called in a command."""

from collections import Counter
from collections.abc import Iterable

from events.names import name_key
from events.sheet import Ability
from tracker.prose import when


def in_group(name: str, group: str) -> str:
    return name + when(group, f" ({group})")


def by_label(abilities: Iterable[Ability]) -> dict[str, Ability]:
    """A name that is in two groups has its group added."""
    distinct = {(name_key(each.name), name_key(each.group)): each for each in abilities}
    uses = Counter(name for name, _ in distinct)
    return {in_group(each.name, when(uses[name] > 1, each.group)): each for (name, _), each in distinct.items()}
