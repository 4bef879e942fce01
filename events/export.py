"""The log as JSON Lines: a header, then one record a line."""

from codecs import BOM_UTF8, BOM_UTF16_BE, BOM_UTF16_LE
from collections.abc import Iterable, Iterator
from functools import partial
from typing import Annotated, BinaryIO, Final, Literal

import msgspec

from events.chain import LARGEST_EVENT, PublicRecord, Record, Tip
from events.refusal import Corrupt

VERSION: Final = 2
"""Goes up with the schema's revision, so that an older release refuses events that it would misread."""
LONGEST_LINE = 4 * LARGEST_EVENT + 1000
"""Bytes: a character takes at most four, escaped or not."""
_Stored = Annotated[int, msgspec.Meta(ge=0, lt=2**62)]
"""A number that SQLite can hold."""


class Header(msgspec.Struct, forbid_unknown_fields=True):
    format: Literal["roundbook"]
    version: Literal[1, 2]
    players: bool
    events: int


def lines(records: Iterable[Record], *, players: bool) -> Iterator[bytes]:
    for record in records:
        yield msgspec.json.encode((record.for_players() if players else record)._asdict()) + b"\n"


def write(records: Iterable[Record], count: int, *, players: bool) -> Iterator[bytes]:
    yield msgspec.json.encode(Header("roundbook", VERSION, players, count)) + b"\n"
    yield from lines(records, players=players)


_SAVED_AGAIN = (
    " Another program has saved this file again. Older PowerShell re-encodes whatever is redirected with >, "
    "so export it again with -o FILE."
)


class Reader:
    """Yields an export's records, each checked against the chain. A fault names its line."""

    def __init__(self, file: BinaryIO) -> None:
        lines = enumerate(iter(partial(file.readline, LONGEST_LINE), b""), 1)
        self._lines = ((number, line) for number, line in lines if line.strip())
        self.line, first = next(self._lines, (1, b""))
        # Roundbook writes neither a byte-order mark nor a carriage return.
        self._saved_again = first.startswith((BOM_UTF8, BOM_UTF16_LE, BOM_UTF16_BE)) or first.endswith(b"\r\n")
        try:
            self.header = msgspec.json.decode(first.decode("utf-8-sig"), type=Header)
        except (ValueError, RecursionError) as error:
            cause = _SAVED_AGAIN if self._saved_again else " A salvage's .rest file has none."
            raise Corrupt(
                f"Line {self.line} is not the header of a UTF-8 export "
                f"that this Roundbook reads ({str(error)[:120]!a}).{cause}"
            ) from error

    def _fault(self, why: str) -> Corrupt:
        return Corrupt(f"Line {self.line}: {why}{_SAVED_AGAIN if self._saved_again else ''}")

    def __iter__(self) -> Iterator[Record | PublicRecord]:
        shape = PublicRecord if self.header.players else Record
        fields = ((name, _Stored if kind is int else kind) for name, kind in shape.__annotations__.items())
        row = msgspec.defstruct("Row", fields, forbid_unknown_fields=True)
        decoder = msgspec.json.Decoder(row)
        tip = Tip()
        for self.line, text in self._lines:  # noqa: B020
            try:
                record = shape._make(msgspec.structs.astuple(decoder.decode(text)))
                tip = tip.extended(record)
            except (ValueError, RecursionError) as error:
                raise self._fault(f"event #{tip.seq + 1} cannot be read ({str(error)[:120]!a}).") from error
            except Corrupt as error:
                raise self._fault(str(error)) from error
            yield record
        if tip.seq != self.header.events:
            raise Corrupt(
                f"Line {self.line}: the export ends at event #{tip.seq}, but its header says {self.header.events}."
            )
