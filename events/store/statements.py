"""The queries that append and rebuild.

They run straight on the driver: a session would cost more than the commit, and importing SQLModel more than most
subcommands do.
"""

from events.chain import Record

EVENTS, SNAPSHOTS = "event", "snapshot"
BY_FIGHT, JUMPS = "event_by_fight", "event_jumps"
"""The indexes."""
IS_JUMP = "type IN ('undone', 'redone', 'rewound')"

TEXT_COLUMNS = {name for name, kind in Record.__annotations__.items() if kind is str}
"""These are read with a cast. SQLite lets a column hold any type, so a damaged row could hand over bytes."""
_RECORD = ", ".join(f"CAST({name} AS TEXT)" if name in TEXT_COLUMNS else name for name in Record._fields)
_PREVIOUS_HASH = "SELECT hash FROM event AS previous WHERE previous.seq = event.seq - 1"
_OF_A_FIGHT = "FROM event WHERE fight = :fight AND seq BETWEEN :first AND :last"
_A_PAGE = "ORDER BY seq LIMIT :page"

APPEND = f"INSERT INTO event ({', '.join(Record._fields)}) VALUES ({', '.join('?' * len(Record._fields))})"
"""Takes a `Record` as it is, by position."""
TIP = "SELECT seq, hash FROM event ORDER BY seq DESC LIMIT 1"
RECORD = f"SELECT {_RECORD} FROM event WHERE seq = :seq"
RECORDS = f"SELECT {_RECORD} FROM event WHERE seq BETWEEN :first AND :last {_A_PAGE}"
STREAM = f"SELECT {_RECORD} {_OF_A_FIGHT} {_A_PAGE}"
STREAM_BACKWARDS = f"SELECT {_RECORD} {_OF_A_FIGHT} ORDER BY seq DESC LIMIT :page"
BODIES = f"SELECT seq, body {_OF_A_FIGHT} {_A_PAGE}"
COMMANDS = f"SELECT seq, command, CAST(body AS TEXT) {_OF_A_FIGHT} {_A_PAGE}"
LINKS = f"SELECT {_RECORD}, ({_PREVIOUS_HASH}) {_OF_A_FIGHT} {_A_PAGE}"
LAST_JUMP = f"SELECT seq, body {_OF_A_FIGHT} AND {IS_JUMP} ORDER BY seq DESC LIMIT 1"
KEEP_SNAPSHOT = "INSERT OR REPLACE INTO snapshot (fight, seq, checksum, state) VALUES (:fight, :seq, :checksum, :state)"
LAST_SNAPSHOT = """
    SELECT seq, hash, checksum, state FROM snapshot JOIN event USING (seq)
    WHERE snapshot.fight = :fight AND seq BETWEEN :first AND :last ORDER BY seq DESC LIMIT 1
"""
