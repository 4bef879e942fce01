"""The subcommands that run game commands, or ask about them."""

import sys
from contextlib import closing
from pathlib import Path
from typing import Annotated

import typer

from tracker import limits
from tracker.cli.common import Answers, Encoding, Fight, Json, as_line, opened, subcommand

app = typer.Typer()


@subcommand(app, "play fight.txt")
def play(
    context: typer.Context,
    script: Annotated[Path, typer.Argument(help="One command a line; - is standard input.")],
    encoding: Encoding = "",
) -> None:
    """Run a file of commands, all or nothing."""
    from tracker import files
    from tracker.cli import console

    with console.source(script) as file:
        commands = files.read(file, encoding=encoding)
    console.remark(commands.notes())
    with opened(context, "write", "Playing") as session:
        written = session.play(commands.text)
    console.show_records(written)
    console.say(session.writer.remarks)


@subcommand(app, "do attack Ada Brute critical")
def do(context: typer.Context, command: list[str]) -> None:
    """Run one command. `verbs` lists them."""
    from tracker.cli import console

    with opened(context, "write") as session:
        written = session.run(as_line(command, session.verbs))
    console.show_records(written)
    console.say(session.writer.remarks)


@subcommand(app, "paste Ada Brute pay --yes < post.txt")
def paste(
    context: typer.Context,
    names: Annotated[list[str] | None, typer.Argument(help="Who posts, at whom, and any more options.")] = None,
    yes: Annotated[bool, typer.Option("--yes", help="Use the reading. Without this it is only shown.")] = False,
    answer: Answers = None,
    encoding: Encoding = "",
) -> None:
    """Read a player's post, or a whole thread, from standard input. All of it is stored, or none."""
    from tracker import files
    from tracker.cli import console
    from tracker.language.questions import Asker
    from tracker.views import pasted_posts

    decoded = files.read(sys.stdin.buffer, 4 * limits.THREAD, encoding)
    console.remark(decoded.notes())
    with opened(context, "write" if yes else "read") as session:
        asker = Asker(answer or ())
        posts = pasted_posts.read(session, decoded.text, asker, as_line(names))
        console.say(line for each in posts for line in pasted_posts.as_lines(each))
        asker.refuse_if_unsettled()
        if yes:
            console.show_records(session.post((each.reading for each in posts), session.campaign.current))
        else:
            console.say([*(line for each in posts for line in each.said), "Nothing was stored. Add --yes to use it."])


@subcommand(app, "odds attack Ada Brute critical")
def odds(
    context: typer.Context,
    command: Annotated[list[str] | None, typer.Argument(help="Without one, the roll that is owed.")] = None,
    versus: Annotated[str, typer.Option(metavar="COMMAND", help="Set a second command beside it.")] = "",
) -> None:
    """Show a command's exact odds. Nothing is stored or rolled."""
    from tracker.cli import console
    from tracker.views import preview, rows

    with opened(context) as session:
        console.show(rows.of_panels(preview.odds(session, as_line(command, session.verbs), versus)()))


@subcommand(app, 'simulate --versus "set Robot dp=120"')
def simulate(
    context: typer.Context,
    fight: Fight = "",
    at: Annotated[int | None, typer.Option(metavar="SEQ", help="From just after this event's command.")] = None,
    set_up: Annotated[bool, typer.Option("--set-up", help="From before its first round or roll.")] = False,
    given: Annotated[
        list[str] | None,
        typer.Option(metavar="COMMANDS", help='Changes to make first, such as "tactics heroes team; heal Ada 5".'),
    ] = None,
    versus: Annotated[
        list[str] | None, typer.Option(metavar="COMMANDS", help="More changes, for a second version to compare.")
    ] = None,
    runs: Annotated[
        int, typer.Option(metavar="N", min=1, max=limits.PLAYS, help="How many plays.")
    ] = limits.USUAL_PLAYS,
    seed: Annotated[
        int, typer.Option(metavar="N", min=0, max=limits.NUMBER, help="The same seed gives the same answer.")
    ] = 1,
    rounds: Annotated[
        int, typer.Option(metavar="N", min=1, max=limits.ROUNDS, help="Give a play up after so many.")
    ] = limits.USUAL_ROUNDS,
    cores: Annotated[int, typer.Option(metavar="N", min=0, max=60, help="With 0, as many as will help.")] = 0,
    json: Json = False,
) -> None:
    """Play a fight to its end many times, and show who wins. Nothing is stored."""
    from events.refusal import Refusal
    from events.store.log import END
    from tracker.cli import console
    from tracker.simulation.request import Request, prepare
    from tracker.simulation.runs import run
    from tracker.views import simulation

    if set_up and at is not None:
        raise Refusal("Give --at or --set-up: only one of them.")
    with opened(context, doing="Simulating") as session:
        upto = END if at is None else session.log.record(at).seq
        number = session.fight_named(fight, upto=upto)
        changes = "\n".join(given or ()), "\n".join(versus or ())
        asked = prepare(session, Request(number, upto, set_up, *changes, runs, seed, rounds))
        with closing(run(asked, cores)) as refining:
            for results in refining:
                session.log.progress(results.runs, runs)
    if json:
        console.show_json(simulation.as_json(asked, results))
    else:
        console.show(simulation.page(asked, results))


@subcommand(app, "verbs attack")
def verbs(verb: Annotated[str, typer.Argument(help="Explain just this one.")] = "") -> None:
    """List the game commands."""
    from tracker.cli import console
    from tracker.language.matching import choose
    from tracker.language.verbs import describe
    from tracker.views import reference, rows

    groups = list(reference.groups())
    if not verb:
        console.show(rows.of_panels(reference.of_verbs(title, commands) for title, _, commands in groups))
        return
    described = [describe(command) for *_, commands in groups for command in commands]
    name = choose(verb, (each.name for each in described), "verb")
    console.show(rows.of_panels(panel for each in described if each.name == name for panel in reference.of_verb(each)))
