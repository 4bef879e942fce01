"""The subcommands that open the TUI."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from events.refusal import Refusal
from tracker.cli.common import opened, subcommand
from tracker.cli.progress import BAR

if TYPE_CHECKING:
    from tracker.tui.base import BaseApp

app = typer.Typer()


def _need_terminal() -> None:
    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        raise Refusal("This opens a screen, which needs a terminal. In a pipe, use `state`, `log`, `do` or `play`.")


def _show(tui: "BaseApp") -> None:
    BAR.finish()
    tui.show()


def launch(context: typer.Context) -> None:
    _need_terminal()
    from tracker.tui.app import Roundbook

    with opened(context, "write", doing="Opening") as session:
        _show(Roundbook(session))


@subcommand(app, "demo")
def demo(
    context: typer.Context,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", metavar="FILE", help="Save it as a new campaign instead.")
    ] = None,
) -> None:
    """Open a throwaway sample campaign."""
    from tempfile import TemporaryDirectory

    from tracker.samples.demo import build

    with TemporaryDirectory() as folder:
        context.obj = Path(folder, "demo.db")
        with opened(context, "write") as session:
            build(session)
            if output:
                session.log.back_up(output)
                return
        launch(context)


@subcommand(app, 'replay "Bank job"')
def replay(
    context: typer.Context, fight: Annotated[str, typer.Argument(help="Without it, choose from a list.")] = ""
) -> None:
    """Step through a past fight."""
    with opened(context, "change", doing="Opening") as session:
        number = session.fight_named(fight)
        _need_terminal()
        from tracker.tui.app import Roundbook

        _show(Roundbook(session, replay=number if fight else 0))


@subcommand(app, "watch")
def watch(context: typer.Context) -> None:
    """Show the players' screen, which follows the GM live."""
    with opened(context, doing="Opening") as session:
        _need_terminal()
        from tracker.tui.watch import WatchApp

        _show(WatchApp(session))
