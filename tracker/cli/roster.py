"""The `roster` subcommands."""

from pathlib import Path
from typing import Annotated

import typer

from tracker.cli.common import Encoding, Json, Output, opened, subcommand

app = typer.Typer(
    help="List, import and export the campaign's characters.",
    epilog="Example: roundbook roster list",
    no_args_is_help=True,
)


@subcommand(app, "roster list --json")
def list_(context: typer.Context, json: Json = False) -> None:
    """List the characters."""
    from tracker.campaign import roster_files
    from tracker.cli import console
    from tracker.views import campaign, rows

    with opened(context) as session:
        characters = session.campaign.roster.values()
    if json:
        console.show_json([*map(roster_files.typed, roster_files.rows(characters))])
    else:
        console.show(rows.of_panel(campaign.roster(characters)))


@subcommand(app, "roster import party.csv")
def import_(
    context: typer.Context,
    file: Annotated[Path, typer.Argument(help="CSV, or TOML if its name ends so.")],
    encoding: Encoding = "",
) -> None:
    """Add or update characters from a file, all or nothing."""
    from tracker.campaign import roster_files
    from tracker.cli import console

    entries, notes = roster_files.read(file, encoding)
    console.remark(notes)
    with opened(context, "write") as session:
        written = session.enrol(entries)
    console.show_records(written)
    if not written:
        print("The roster already has all of it.")


@subcommand(app, "roster export -o party.toml")
def export(context: typer.Context, output: Output = None) -> None:
    """Write the characters as CSV, or as TOML if the file's name ends so."""
    from tracker.campaign import roster_files
    from tracker.cli import console

    with opened(context) as session:
        characters = session.campaign.roster.values()
    if output and output.suffix.lower() == ".toml":
        console.write(output, [roster_files.as_toml(characters).encode()])
    else:
        # Without the mark, Excel takes UTF-8 for its local code page.
        console.write(output, [roster_files.as_csv(characters).encode("utf-8-sig" if output else "utf-8")])
