"""The subcommands that only read."""

from enum import StrEnum
from typing import Annotated

import typer

from tracker.cli.common import Fight, Json, Output, Players, opened, subcommand

app = typer.Typer()

Who = Annotated[str, typer.Option(metavar="NAME", help="About this combatant, by their whole name.")]
Round = Annotated[int | None, typer.Option(metavar="N", min=0, max=10**9, help="Only this round.")]
ReportFormat = StrEnum("ReportFormat", "markdown bbcode discord html")
AccountFormat = StrEnum("AccountFormat", "text markdown bbcode discord")


@subcommand(app, "state --at 42 --json")
def state(
    context: typer.Context,
    fight: Fight = "",
    at: Annotated[int | None, typer.Option(metavar="SEQ", help="Just after this event.")] = None,
    every: Annotated[bool, typer.Option("--all", help="Every fight, oldest first.")] = False,
    players: Players = False,
    json: Json = False,
) -> None:
    """Show a fight: now, or at an earlier event."""
    from events.store.log import END
    from tracker.cli import console
    from tracker.views import board_rows, fights, rows
    from tracker.views.board import Board

    with opened(context) as session:
        timeline, upto = session.timeline, END if at is None else session.log.record(at).seq
        if every:
            numbers = list(session.fights(players=players, upto=upto).values())
        else:
            numbers = [session.fight_named(fight, players=players, upto=upto)]
        boards = (Board(timeline.fight(number, upto), players=players) for number in numbers)
        if json:
            states = [board.as_json() for board in boards]
            console.show_json(states if every else states[0])
            return
        for board in boards:
            waiting = board_rows.waiting(board, fights.round_began(timeline, board.fight.id, upto)).rows()
            console.show([rows.row(board.title, "accent"), *board_rows.order(board, 100), rows.row(""), *waiting])


@subcommand(app, "log --who Ada --kind roll --since 2026-03-01")
def log(
    context: typer.Context,
    fight: Annotated[str, typer.Option(metavar="NAME", help="Only this fight.")] = "",
    round: Round = None,
    who: Who = "",
    kind: Annotated[str, typer.Option(help="Such as roll, spend, resolved or undo.")] = "",
    since: Annotated[str, typer.Option(metavar="DATE", help="From this day.")] = "",
    until: Annotated[str, typer.Option(metavar="DATE", help="Up to and including this day.")] = "",
    text: Annotated[str, typer.Option(help="With all of these words in its text.")] = "",
    players: Players = False,
    json: Json = False,
) -> None:
    """List events across the campaign, void ones marked."""
    from tracker.audit.search import Search, entries
    from tracker.cli import console
    from tracker.text import clean
    from tracker.views import rows

    with opened(context) as session:
        number = session.fight_named(fight, players=players) if fight else None
        found = entries(
            session.timeline, Search(clean(text), number, round, clean(who), kind, since, until), players=players
        )
        if json:
            console.show_json_lines(entry.as_json(players=players) for entry in found)
        else:
            console.show(each for entry in found for each in rows.of_entry(entry, dated=True))


@subcommand(app, "explain 42")
def explain(
    context: typer.Context,
    seq: Annotated[int, typer.Argument(help="Any event of the roll or resolution.")],
    players: Players = False,
    format: Annotated[AccountFormat, typer.Option(help="How to write it.")] = AccountFormat.text,
) -> None:
    """Give the whole account of a roll."""
    from tracker.audit.account import account
    from tracker.cli import console
    from tracker.views import formats, rows

    with opened(context) as session:
        sections = account(session.timeline, seq, players=players)
    if format == "text":
        console.show(rows.of_sections(sections))
    else:
        print(formats.render(formats.paragraphs_of(sections), format))


@subcommand(app, "ledger Ada hp")
def ledger(context: typer.Context, name: str, stat: Annotated[str, typer.Argument()] = "", fight: Fight = "") -> None:
    """Show how the numbers on a sheet got there."""
    from tracker.audit.ledger import ledger
    from tracker.cli import console
    from tracker.views import rows

    with opened(context) as session:
        number = session.fight_named(fight) if fight else session.campaign.current
        console.show(rows.of_panels(ledger(session.timeline, number, name, stat)))


@subcommand(app, "disputes")
def disputes(context: typer.Context) -> None:
    """List the disputes that have no ruling yet."""
    from tracker.cli import console
    from tracker.views import rows
    from tracker.views.campaign import open_disputes

    with opened(context) as session:
        console.show(rows.of_panel(open_disputes(session.campaign)))


@subcommand(app, "fights")
def fights(
    context: typer.Context,
    archived: Annotated[bool, typer.Option("--archived", help="Only those.")] = False,
    json: Json = False,
) -> None:
    """List the campaign's fights."""
    from tracker.cli import console
    from tracker.views import fights, rows

    with opened(context) as session:
        found = list(fights.summaries(session.timeline, archived=archived))[::-1]
    if json:
        console.show_json([each._asdict() for each in found])
    else:
        console.show(rows.of_panel(fights.table(found)))


@subcommand(app, "stats --who Ada")
def stats(
    context: typer.Context,
    fight: Annotated[str, typer.Option(metavar="NAME", help="Only this fight.")] = "",
    who: Who = "",
) -> None:
    """Chart each roller's dice against the expected spread."""
    from tracker.audit.fairness import fairness
    from tracker.cli import console
    from tracker.text import clean
    from tracker.views import rows

    with opened(context, doing="Counting") as session:
        panels = fairness(session.timeline, session.fight_named(fight) if fight else None, clean(who))
    console.show(rows.of_panels(panels))


@subcommand(app, "report --round 2 --format discord")
def report(
    context: typer.Context,
    fight: Fight = "",
    round: Round = None,
    format: Annotated[ReportFormat, typer.Option(help="Where it will be posted.")] = ReportFormat.markdown,
    full: Annotated[bool, typer.Option("--full", help="Every line, and not one for each action.")] = False,
    output: Output = None,
) -> None:
    """Write up a round or a fight for the players."""
    from tracker.cli import console
    from tracker.views.report import report

    with opened(context, doing="Writing") as session:
        post = report(session.timeline, session.fight_named(fight, players=True), round, format, full=full)
    console.write(output, [f"{post}\n".encode()])
