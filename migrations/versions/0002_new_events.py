"""The log may now hold events and fields that release 0.1.0 would misread. This revision makes it refuse the file."""

from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    # No event changes. The snapshots hold an older state, and the store makes their table again as it writes.
    op.execute("DROP TABLE IF EXISTS snapshot")
