"""The hash chain, and receipts for it.

Each hash covers the one before, what players may read, and a salted seal of the rest. So a copy
without the private parts still verifies, and gives no way to guess them.
"""

import re
from hashlib import sha256
from typing import NamedTuple, Self

from msgspec import Struct

from events.base import Event, Kind
from events.codec import TYPES, decode
from events.refusal import Corrupt, Refusal

CAMPAIGN = 0
"""The `fight` of an event that belongs to no fight."""
LARGEST_EVENT = 15_000_000
"""Characters, with its sentences. Whatever is stored has to fit a line of an export."""


def seal(salt: str, type: str, names: str, text: str, body: str) -> str:
    return sha256(f"{salt}\0{type}\0{names}\0{text}\0{body}".encode()).hexdigest()


def link(previous: str, seq: int, at: str, fight: int, round: int, command: int, public: str, seal: str) -> str:
    return sha256(f"{previous}\0{seq}\0{at}\0{fight}\0{round}\0{command}\0{public}\0{seal}".encode()).hexdigest()


def first_event_of(command: int) -> int:
    """The number of a command's first event, from the number of the row that heads it."""
    return command + 1


class Draft(NamedTuple):
    """An event and how it was told, before it has a place in the chain."""

    event: Event
    round: int
    text: str
    public: str = ""
    names: str = ""

    @property
    def headline(self) -> str:
        return self.text.partition("\n")[0]


class PublicRecord(NamedTuple):
    """What players get of a row."""

    seq: int
    at: str
    fight: int
    round: int
    command: int
    public: str
    seal: str
    hash: str


class Record(NamedTuple):
    """A row of the log."""

    seq: int
    at: str
    fight: int
    round: int
    command: int
    """The number of the event that heads its command."""
    public: str
    """What the players were told, if anything."""
    salt: str
    type: str
    names: str
    """Whom it concerns, one a line."""
    text: str
    """What the GM was told: a sentence, then any lines of working."""
    body: str
    hash: str

    @property
    def event(self) -> Event:
        return decode(self.body)

    def is_a(self, *kinds: Kind) -> bool:
        """From its tag, without decoding it."""
        return issubclass(TYPES.get(self.type, Event), kinds)

    @property
    def headline(self) -> str:
        return self.text.partition("\n")[0]

    @property
    def seal(self) -> str:
        return seal(self.salt, self.type, self.names, self.text, self.body)

    def for_players(self) -> PublicRecord:
        return PublicRecord(self.seq, self.at, self.fight, self.round, self.command, self.public, self.seal, self.hash)


class Tip(Struct, frozen=True):
    """The end of a chain."""

    seq: int = 0
    hash: str = "0" * 64

    def extended(self, record: Record | PublicRecord) -> "Tip":
        """The tip after `record`, which has to be the next link."""
        if record.seq != self.seq + 1:
            raise Corrupt(f"Event #{self.seq + 1} is missing or out of place: #{record.seq} is there instead.")
        fields = record.seq, record.at, record.fight, record.round, record.command, record.public, record.seal
        if record.hash != link(self.hash, *fields):
            raise Corrupt(f"Event #{record.seq} is not as it was written: its hash does not match.")
        return Tip(record.seq, record.hash)


class Receipt(NamedTuple):
    """A log's length and the first 128 bits of its last hash."""

    seq: int
    digest: str

    @classmethod
    def of(cls, tip: Tip) -> Self:
        return cls(tip.seq, tip.hash[:32])

    @classmethod
    def read(cls, code: str) -> Self:
        match = re.fullmatch(r"rb-([0-9]{1,15})-([0-9a-f]{32})", code.strip().lower())
        if not match:
            raise Refusal("That is no receipt. One reads rb-, a number, a hyphen and 32 hexadecimal digits.")
        return cls(int(match[1]), match[2])

    def __str__(self) -> str:
        return f"rb-{self.seq}-{self.digest}"
