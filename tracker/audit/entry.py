"""Records as one audience may read them."""

from datetime import datetime
from functools import lru_cache
from typing import NamedTuple

from msgspec import Raw

from events.chain import Record
from events.history import Commanded


class Entry(NamedTuple):
    record: Record
    text: str
    """All of the record that its audience may read."""
    void: bool = False

    @property
    def is_news(self) -> bool:
        """It says what happened, rather than what was typed."""
        return bool(self.text) and not self.record.is_a(Commanded)

    @property
    def working(self) -> list[str]:
        """The lines after its first, which show how it came about."""
        return self.text.split("\n")[1:]

    def without_working(self) -> "Entry":
        return self._replace(text=self.text.partition("\n")[0])

    def as_json(self, *, players: bool) -> dict[str, object]:
        shown = {key: getattr(self.record, key) for key in ("seq", "type", "at", "fight", "round", "command")}
        return shown | {"void": self.void, "text": self.text} | ({} if players else {"event": Raw(self.record.body)})


class Section(NamedTuple):
    title: str
    entries: list[Entry] = []
    lines: list[str] = []


def told(record: Record, *, players: bool) -> str:
    return record.public if players else record.text


@lru_cache(16)  # A command's events share their time.
def local(at: str, form: str = "%Y-%m-%d") -> str:
    """The log keeps UTC. What is shown, and searched by, is the GM's own time."""
    return datetime.fromisoformat(at).astimezone().strftime(form)
