"""The subcommands that prove the record, and move it between files."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from events.refusal import Corrupt
from tracker.cli.common import Output, Players, campaign_path, opened, subcommand

app = typer.Typer()


@subcommand(app, "verify --receipt rb-42-0123456789abcdef0123456789abcdef")
def verify(
    context: typer.Context,
    export: Annotated[Path | None, typer.Argument(help="Check this export instead of the campaign.")] = None,
    receipt: Annotated[
        str | None, typer.Option(metavar="CODE", help="Prove that this history still starts the log.")
    ] = None,
) -> None:
    """Check the record, and name the first bad event."""
    from events.chain import Receipt
    from events.store.log import Log
    from tracker.audit import transfer
    from tracker.audit.verify import verify
    from tracker.cli import console

    kept = None if receipt is None else Receipt.read(receipt)
    with console.progress("Verifying") as progress:
        if export:
            with console.source(export) as file:
                findings = transfer.verify_export(file, kept, progress)
        else:
            with Log(campaign_path(context)) as log:
                findings = verify(log, kept, progress)
    print(*findings.lines(), sep="\n")


@subcommand(app, "receipt")
def receipt(context: typer.Context) -> None:
    """Print the code that a player keeps."""
    from events.chain import Receipt

    with opened(context) as session:
        print("Keep this code. `verify --receipt` proves later that the log up to here has not changed.")
        print(Receipt.of(session.tip))


@subcommand(app, "export --players -o table.jsonl")
def export(
    context: typer.Context,
    players: Players = False,
    output: Output = None,
    salvage: Annotated[bool, typer.Option("--salvage", help="From a damaged file, all that is still sound.")] = False,
) -> None:
    """Write the log as JSON Lines."""
    from events.store.log import Log
    from tracker.audit import transfer
    from tracker.cli import console

    with Log(campaign_path(context), "salvage" if salvage else "read") as log:
        count, damage = transfer.readable(log) if salvage else (None, "")
        if damage and not count:
            raise Corrupt(f"Nothing in {log.path} can be read any more. Restore a backup.")
        with console.target(output) as file, console.progress("Exporting") as progress:
            transfer.write(log, file, players=players, count=count, progress=progress)
    if damage:
        print(f"Saved events 1 to {count}. What follows is damaged.", file=sys.stderr)


@subcommand(app, "import campaign.jsonl")
def import_(context: typer.Context, file: Path) -> None:
    """Read an export into a new campaign, or one that it continues."""
    from tracker.audit import transfer
    from tracker.cli import console
    from tracker.text import counted

    with console.source(file) as export, console.progress("Importing") as progress:
        added = transfer.load(export, campaign_path(context), progress)
    print(f"Imported {counted(added, 'event')}." if added else "The campaign already has all of it.")


@subcommand(app, "backup before-the-finale.db")
def backup(context: typer.Context, file: Path) -> None:
    """Copy the campaign to a new file. It is safe during play."""
    with opened(context) as session:
        session.log.back_up(file)
    print(f"Backed up to {file}.")
