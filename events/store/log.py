"""The append-only log in a campaign file."""

import itertools
import secrets
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from functools import cached_property, partial
from operator import itemgetter
from typing import TYPE_CHECKING, Any, NamedTuple

from events import chain, codec
from events.base import Event, tag_of
from events.chain import Draft, Record, Tip
from events.history import Jump
from events.refusal import Corrupt, Refusal
from events.store import statements
from events.store.faults import Damaged, Unusable, damage_report, explained
from events.store.file import CampaignFile
from events.store.filter import Filter

if TYPE_CHECKING:
    from events.store.search import Search

END = 2**62
"""Later than any event."""

# A reader holds the writer up for as long as one statement runs, so both of these bound a statement.
PAGE = 500
_WINDOW = 20_000


class Snapshot(NamedTuple):
    seq: int
    hash: str
    checksum: int
    state: bytes


class Unreadable(NamedTuple):
    """An event whose page is damaged."""

    seq: int
    damage: Damaged


class Log(CampaignFile):
    def append(self, tip: Tip, fight: int, drafts: Iterable[Draft], command: int = 0) -> list[Record]:
        """Chain one command's events on after `tip`. The first heads the command, unless `command` is given."""
        at = datetime.now(UTC).isoformat(timespec="milliseconds").replace("+00:00", "Z")
        command, previous, records = command or tip.seq + 1, tip.hash, []
        for seq, draft in enumerate(drafts, tip.seq + 1):
            salt, tag, body = secrets.token_hex(16), tag_of(type(draft.event)), codec.encode(draft.event)
            if len(body) + len(draft.names) + len(draft.text) + len(draft.public) > chain.LARGEST_EVENT:
                raise Refusal(f"That is too much for one command: the limit is {chain.LARGEST_EVENT:,} characters.")
            seal = chain.seal(salt, tag, draft.names, draft.text, body)
            previous = chain.link(previous, seq, at, fight, draft.round, command, draft.public, seal)
            records.append(
                Record(
                    seq=seq,
                    at=at,
                    fight=fight,
                    round=draft.round,
                    command=command,
                    public=draft.public,
                    salt=salt,
                    type=tag,
                    names=draft.names,
                    text=draft.text,
                    body=body,
                    hash=previous,
                )
            )
        self.insert(records)
        return records

    def insert(self, records: Iterable[Record]) -> None:
        if self.older_format:  # Not before now, so that a refused command leaves an old campaign as it is.
            tip = self.tip()
            self._upgrade()
            if self.tip() != tip:
                raise Refusal("Another terminal has just stored a command. Give this one again.")
        self.execute_many(statements.APPEND, records)

    def tip(self) -> Tip:
        return Tip(*next(iter(self.execute(statements.TIP)), ()))

    def holds(self, tip: Tip) -> bool:
        """Whether the history that ends at `tip` is the start of this log."""
        return tip == Tip() or (tip.seq <= self.tip().seq and self.record(tip.seq).hash == tip.hash)

    def check_holds(self, tip: Tip) -> None:
        if not self.holds(tip):
            raise Unusable(f"{self.path} now holds a different history. Start Roundbook again.")

    def record(self, seq: int) -> Record:
        for row in self.execute(statements.RECORD, seq=max(0, min(seq, END))):
            return Record._make(row)
        raise Refusal(f"There is no event #{seq}. The log has {self.tip().seq}.")

    def records(
        self, wanted: Filter, first: int = 0, last: int = END, *, backwards: bool = False, page: int = PAGE
    ) -> Iterator[Record]:
        """A read across the whole campaign reports its progress."""
        window = _WINDOW if wanted.fight is None else END
        if last == END:
            last = self.tip().seq
        span = last - first
        while first <= last:
            if wanted.fight is None:
                self.progress(span - (last - first), span)
            low, high = (max(first, last - window), last) if backwards else (first, min(last, first + window))
            records = self._page(wanted, low, high, page, backwards=backwards)
            yield from records
            if len(records) == page:  # The window may hold more.
                low = high = records[-1].seq
            # With min and max, the loop ends even if a damaged index gives rows out of order.
            if backwards:
                last = min(last, low) - 1
            else:
                first = max(first, high) + 1

    def _page(self, wanted: Filter, first: int, last: int, page: int, *, backwards: bool) -> list[Record]:
        rows: Sequence[Any]
        if wanted.is_a_whole_stream:  # Undo, `verify` and each frame of the TUI read these.
            sql = statements.STREAM_BACKWARDS if backwards else statements.STREAM
            rows = self.execute(sql, fight=wanted.fight, first=first, last=last, page=page)
        else:
            with explained(self.path):
                rows = self._search.page(wanted, first, last, page, backwards=backwards)
        return list(map(Record._make, rows))

    @cached_property
    def _search(self) -> "Search":
        from events.store.search import Search

        return Search(self._db)

    def find(self, wanted: Filter, first: int = 0, last: int = END, *, backwards: bool = False) -> Record | None:
        return next(self.records(wanted, first, last, backwards=backwards, page=1), None)

    def everything(self) -> Iterator[Record | Unreadable]:
        """Every row in order, assuming nothing about their numbers: for a file that may be damaged."""
        first, page = -END, PAGE
        while first < END:
            try:
                rows = self._leniently(first, page)
            except Damaged as damage:
                if page == 1:
                    yield Unreadable(first := max(first, 1), damage)
                    first += 1
                page = 1
                continue
            if not rows:
                return
            yield from map(Record._make, rows)
            first, page = max(first, rows[-1][0]) + 1, min(2 * page, PAGE)

    def _leniently(self, first: int, page: int) -> list[Any]:
        """Bytes that are no longer text are read all the same, so that its hash can name the row."""
        with suppress(Damaged):  # The driver's own decoding is much quicker.
            return self.execute(statements.RECORDS, first=first, last=END, page=page)
        self._db.text_factory = partial(bytes.decode, errors="replace")
        try:
            return self.execute(statements.RECORDS, first=first, last=END, page=page)
        finally:
            self._db.text_factory = str

    def chained(self) -> Iterator[Record]:
        """Every record from the first. Raises `Corrupt` at the first that is not as it was written."""
        tip = Tip()
        for row in self.everything():
            if isinstance(row, Unreadable):
                raise Corrupt(f"Event #{row.seq} cannot be read: its page of {self.path} is damaged.") from row.damage
            tip = tip.extended(row)
            yield row

    @contextmanager
    def blaming_damage(self) -> Iterator[None]:
        """A damaged event may still decode, and crash what uses it. If the chain is broken, that is raised instead."""
        try:
            yield
        except (Refusal, OSError):
            raise
        except Exception:
            for _ in self.chained():
                pass
            raise

    def _pages(self, sql: str, fight: int, first: int, last: int, page: int) -> Iterator[list[Any]]:
        while first <= last and (rows := self.execute(sql, fight=fight, first=first, last=last, page=page)):
            yield rows
            first = max(first, rows[-1][0]) + 1 if len(rows) == page else END + 1

    def events(self, fight: int, first: int, last: int, page: int = PAGE) -> Iterator[tuple[int, list[Event]]]:
        """A fight's events alone, for folding. Each page comes with the number of its last."""
        for rows in self._pages(statements.BODIES, fight, first, last, page):
            seqs, bodies = zip(*rows, strict=True)
            yield seqs[-1], codec.decode_all(bodies)

    def commands(self, fight: int, last: int) -> Iterator[tuple[tuple[int, ...], list[Event]]]:
        """A fight's events, one command at a time, with their numbers."""
        rows = itertools.chain.from_iterable(self._pages(statements.COMMANDS, fight, 0, last, PAGE))
        for _, of_one_command in itertools.groupby(rows, itemgetter(1)):
            seqs, _, bodies = zip(*of_one_command, strict=True)
            yield seqs, codec.decode_all(bodies)

    def checked_events(self, fight: int, first: int, last: int, page: int) -> Iterator[tuple[int, list[Event]]]:
        """The same, each checked against its hash."""
        for rows in self._pages(statements.LINKS, fight, first, last, page):
            records = [Record._make(row[:-1]) for row in rows]
            for record, (*_, previous) in zip(records, rows, strict=True):
                try:
                    Tip(record.seq - 1, previous or Tip().hash).extended(record)
                except Corrupt as error:
                    raise Corrupt(damage_report(self.path, f"event #{record.seq} is not as it was written")) from error
            yield records[-1].seq, codec.decode_all(record.body for record in records)

    def check_hashes(self, fight: int, first: int, last: int) -> None:
        for _ in self.checked_events(fight, first, last, PAGE):
            pass

    def last_jump(self, fight: int, last: int) -> tuple[int, Jump] | None:
        for seq, body in self.execute(statements.LAST_JUMP, fight=fight, first=0, last=last):
            if not isinstance(jump := codec.decode(body), Jump) or jump.to >= seq:
                raise Corrupt(f"Event #{seq} should jump back, and does not. Run `verify`.")
            return seq, jump
        return None

    def last_snapshot(self, fight: int, first: int, last: int) -> Snapshot | None:
        try:
            rows = self.execute(statements.LAST_SNAPSHOT, fight=fight, first=first, last=last)
        except Unusable:
            if self.has_table(statements.SNAPSHOTS):
                raise
            return None  # The next write makes the table again.
        return Snapshot._make(rows[0]) if rows else None

    def keep_snapshot(self, fight: int, seq: int, checksum: int, state: bytes) -> None:
        self.execute(statements.KEEP_SNAPSHOT, fight=fight, seq=seq, checksum=checksum, state=state)
