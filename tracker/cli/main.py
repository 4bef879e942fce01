"""The `roundbook` command."""

import gc
import io
import os
import sys
from pathlib import Path
from typing import Annotated

import typer

from events.refusal import Refusal
from tracker.cli import files, playing, reading, roster, screens
from tracker.version import __version__

app = typer.Typer(
    rich_markup_mode=None, pretty_exceptions_enable=False, context_settings={"help_option_names": ["-h", "--help"]}
)
for group in (screens, playing, reading, files):
    app.add_typer(group.app)
app.add_typer(roster.app, name="roster")


@app.callback(invoke_without_command=True)
def roundbook(
    context: typer.Context,
    campaign: Annotated[
        Path | None,
        typer.Option("--campaign", "-c", metavar="FILE", help="The campaign; by default the one in your data folder."),
    ] = None,
    version: Annotated[bool, typer.Option("--version", help="Show the version and exit.")] = False,
) -> None:
    """A combat tracker whose record settles any argument. Run it alone to play, or try `roundbook demo`."""
    context.obj = campaign
    if version:
        print(f"roundbook {__version__}")
        raise typer.Exit
    if context.invoked_subcommand is None:
        screens.launch(context)


def main() -> None:
    gc.disable()  # Importing makes many objects and no garbage. Looking for some would take a quarter of a short run.
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    try:
        # On Windows, Typer would turn the * of `say 2 * 3` into the folder's file names, and $HOME into its value.
        app(prog_name="roundbook", windows_expand_args=False)
    except Refusal as refusal:
        sys.exit(str(refusal))
    except OSError as error:
        sys.exit(f"{os.fsdecode(error.filename or 'The output')}: {error.strerror}.")
