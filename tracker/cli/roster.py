"""The `roster` subcommands."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from tracker.cli.common import Answers, Encoding, Json, Output, opened, subcommand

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
    file: Annotated[Path, typer.Argument(help="Stat blocks, CSV, a Foundry actor, or TOML if its name ends so.")],
    system: Annotated[str, typer.Option(metavar="NAME", help="Their game, if the file does not show it.")] = "",
    side: Annotated[str, typer.Option(metavar="NAME", help="Their side, unless the file gives one.")] = "",
    npc: Annotated[bool | None, typer.Option("--npc/--player", help="Whose they are. Without either, private.")] = None,
    answer: Answers = None,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Show how it is read, and store nothing.")] = False,
    encoding: Encoding = "",
) -> None:
    """Add or update characters from a file, all or nothing. - is standard input."""
    from tracker import files
    from tracker.campaign import importing
    from tracker.cli import console
    from tracker.language.questions import Asker
    from tracker.views import arrivals, rows

    content = (
        files.read(sys.stdin.buffer, encoding=encoding)
        if str(file) == "-"
        else files.read_file(file, encoding=encoding)
    )
    asker = Asker(answer or ())
    found = importing.read(
        content.text, asker, system and importing.system_called(system), is_toml=file.suffix.lower() == ".toml"
    )
    console.remark([*content.notes(), *found.notes])
    asker.refuse_if_unsettled()
    console.remark(f"{line}. Until --answer says, it is the last." for line in asker.open_lines)
    whose = {"side": side, "npc": {True: "yes", False: "no", None: ""}[npc]}
    entries = tuple(each.with_values({key: value for key, value in whose.items() if value}) for each in found.entries)
    with opened(context, "write") as session:
        if dry_run or not found.is_a_table:
            console.show(each for sheet in arrivals.sheets(session, entries) for each in (*sheet, rows.row("")))
        is_watched = not found.is_a_table and sys.stdin.isatty() and sys.stdout.isatty()
        if dry_run or (is_watched and not typer.confirm("Store them as they were read?", default=True)):
            print("Nothing was stored.")
            return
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
