"""Records as one audience may read them."""

import re
from datetime import datetime
from functools import lru_cache
from typing import NamedTuple

from msgspec import Raw

from events.chain import Record
from events.fight import Committed
from events.history import Commanded

_SECRET = re.compile(r'"secret":"[0-9a-f]{64}"')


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
    def headline(self) -> str:
        return self.text.partition("\n")[0]

    @property
    def subject(self) -> str:
        """The name that its sentence starts with."""
        names = self.record.names.split("\n")
        starting = (name for name in names if self.text.startswith((f"{name} ", f"{name}'", f"{name}:")))
        return max(starting, key=len, default="")

    @property
    def working(self) -> list[str]:
        """The lines after its first, which show how it came about."""
        return self.text.split("\n")[1:]

    def without_working(self) -> "Entry":
        return self._replace(text=self.headline)

    def as_json(self, *, players: bool) -> dict[str, object]:
        shown = {key: getattr(self.record, key) for key in ("seq", "type", "at", "fight", "round", "command")}
        return shown | {"void": self.void, "text": self.text} | ({} if players else {"event": self._event_json()})

    def _event_json(self) -> Raw:
        """A secret is shown only by the roll that opens it."""
        body = self.record.body
        return Raw(_SECRET.sub('"secret":""', body) if self.record.is_a(Commanded, Committed) else body)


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
