"""The append-only log, and a cache of projections."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None

GUARDS = {
    "event_no_update": "BEFORE UPDATE ON event",
    "event_no_delete": "BEFORE DELETE ON event",
    # REPLACE fires neither of the above, but it has to reuse a number.
    "event_only_next": "BEFORE INSERT ON event WHEN NEW.seq IS NOT (SELECT coalesce(max(seq), 0) + 1 FROM event)",
}


def upgrade() -> None:
    op.execute("PRAGMA application_id = 0x52424F4B")
    op.create_table(
        "event",
        sa.Column("seq", sa.Integer, primary_key=True),
        sa.Column("fight", sa.Integer, nullable=False),
        sa.Column("type", sa.Text, nullable=False),
        sa.Column("body", sa.Text, nullable=False),
        sa.Column("at", sa.Text, nullable=False),
        sa.Column("round", sa.Integer, nullable=False),
        sa.Column("command", sa.Integer, nullable=False),
        *(sa.Column(name, sa.Text, nullable=False) for name in ("text", "names", "public", "salt", "hash")),
    )
    op.create_index("event_by_fight", "event", ["fight"])
    op.create_index("event_jumps", "event", ["fight"], sqlite_where=sa.text("type IN ('undone', 'redone', 'rewound')"))
    for name, when in GUARDS.items():
        op.execute(f"CREATE TRIGGER {name} {when} BEGIN SELECT RAISE(ABORT, 'the log is append-only'); END")
    op.create_table(
        "snapshot",
        sa.Column("fight", sa.Integer, primary_key=True),
        sa.Column("seq", sa.Integer, primary_key=True),
        sa.Column("checksum", sa.Integer, nullable=False),
        sa.Column("state", sa.LargeBinary, nullable=False),
    )
