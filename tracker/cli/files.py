"""The subcommands that prove the record, and move it between files."""

import sys
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from tracker.cli.common import Output, Players, campaign_path, opened, subcommand, working
from tracker.cli.progress import BAR

if TYPE_CHECKING:
    from events.chain import Receipt
    from tracker.audit.findings import Findings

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

    kept = None if receipt is None else Receipt.read(receipt)
    findings = _verify_export(export, kept) if export else _verify_campaign(campaign_path(context), kept)
    from tracker.cli import console

    console.say(findings.lines())


def _verify_export(export: Path, receipt: "Receipt | None") -> "Findings":
    from tracker.audit import transfer
    from tracker.cli import console

    with working("Verifying"), console.source(export) as file:
        return transfer.verify_export(file, receipt, BAR)


def _verify_campaign(path: Path, receipt: "Receipt | None") -> "Findings":
    from tracker.audit import helpers

    with helpers.for_campaign(path) as streams:  # Before the slow imports, which they have to make too.
        from events.store.log import Log
        from tracker.audit.verify import verify_with

        with working("Verifying"), Log(path, "read", BAR) as log:
            return verify_with(streams, log, receipt)


@subcommand(app, "receipt")
def receipt(context: typer.Context) -> None:
    """Print the code that a player keeps."""
    from events.chain import Receipt

    with opened(context) as session:
        code = Receipt.of(session.tip)
    print("Keep this code. `verify --receipt` proves later that the log up to here has not changed.", code, sep="\n")


@subcommand(app, "export --players -o table.jsonl")
def export(
    context: typer.Context,
    players: Players = False,
    output: Output = None,
    salvage: Annotated[bool, typer.Option("--salvage", help="From a damaged file, all that can be read.")] = False,
) -> None:
    """Write the log as JSON Lines."""
    from tracker.audit import transfer
    from tracker.cli import console

    if salvage:
        print(_salvage(campaign_path(context), output, players=players), file=sys.stderr)
        return
    with opened(context, doing="Exporting") as session:
        console.write(output, transfer.lines(session.log, players=players))


def _salvage(campaign: Path, output: Path | None, *, players: bool) -> str:
    """What is sound makes an export. What lies beyond the damage goes beside it, to be read but not imported."""
    from events import export
    from tracker.audit.salvage import salvaging, survivors
    from tracker.cli import console

    with working("Salvaging"), salvaging(campaign, BAR) as (log, (sound, damaged)):
        console.write(output, export.write(islice(survivors(log), sound), sound, players=players))
        if not damaged:
            return f"Saved all {sound:,} events. None is damaged."
        saved = f"Saved the first {sound:,} events, which `import` takes. What follows is damaged."
        if output is None or str(output) == "-":
            return f"{saved} With -o FILE, what can be read of it is saved too."
        rest = output.with_name(f"{output.stem}.rest{output.suffix}")
        console.write(rest, export.lines(islice(survivors(log), sound, None), players=players))
        return f"{saved} What can be read of it is in {rest}."


@subcommand(app, "import campaign.jsonl")
def import_(context: typer.Context, file: Path) -> None:
    """Read an export into a new campaign, or one that it continues."""
    from tracker.audit import transfer
    from tracker.cli import console
    from tracker.prose import counted

    with console.source(file) as export, working("Importing"):
        added = transfer.load(export, campaign_path(context), BAR)
    print(f"Imported {counted(added, 'event')}." if added else "The campaign already has all of it.")


@subcommand(app, "backup before-the-finale.db")
def backup(context: typer.Context, file: Path) -> None:
    """Copy the campaign to a new file. It is safe during play."""
    from tracker.audit import transfer

    with opened(context, doing="Copying") as session:
        said = transfer.back_up(session.log, file)
    print(said)
