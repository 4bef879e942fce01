"""What the subcommands share. They import the rest inside their bodies, so that `--help` stays quick."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, TypeVar

import typer

from tracker.cli.progress import BAR
from tracker.cores import start_collecting

if TYPE_CHECKING:
    from events.store.file import Mode
    from tracker.language.verbs import Command
    from tracker.session import Session

C = TypeVar("C", bound=Callable[..., None])

Fight = Annotated[str, typer.Option("--fight", metavar="NAME", help="Which fight; by default the current one.")]
Players = Annotated[bool, typer.Option("--players", help="Only what the players may see.")]
Json = Annotated[bool, typer.Option("--json", help="As JSON.")]
Encoding = Annotated[
    str, typer.Option(metavar="NAME", help="Such as cp1250. Without this, what is not Unicode is read as Windows-1252.")
]
Answers = Annotated[list[int] | None, typer.Option(metavar="N", help="The number of a choice: once for each question.")]
Output = Annotated[Path | None, typer.Option("--output", "-o", metavar="FILE", help="A new file to write.")]


def subcommand(app: typer.Typer, example: str) -> Callable[[C], C]:
    """Named by its example, which its help ends with."""
    name = example.removeprefix("roster ").split()[0]
    # A game command may hold a negative number, which is no option.
    settings = {"ignore_unknown_options": name in ("do", "odds", "paste")}
    return app.command(name, epilog=f"Example: roundbook {example}", context_settings=settings)


def campaign_path(context: typer.Context) -> Path:
    from platformdirs import user_data_path

    return context.obj or user_data_path("roundbook", appauthor=False) / "campaign.db"


@contextmanager
def working(doing: str) -> Iterator[None]:
    """Follows a subcommand's imports. If the work takes time, a bar says what it is `doing`."""
    start_collecting()  # See `main`.
    with BAR.shown(doing):
        yield


@contextmanager
def opened(context: typer.Context, mode: "Mode" = "read", doing: str = "Working") -> Iterator["Session"]:
    from events.store.log import Log
    from tracker.session import Session

    with working(doing), Log(campaign_path(context), mode, BAR) as log, log.blaming_damage():
        yield Session(log)


def as_line(words: list[str] | None, verbs: Mapping[str, type["Command"]] = {}) -> str:
    """One argument is the line itself. Of several, the shell has taken the quotes off, so they go back on."""
    from tracker.language.completion import verb_of
    from tracker.language.words import quote, requote

    if not words or len(words) == 1:
        return "".join(words or ())
    if (verb := verb_of(words[0], verbs)) and verb.takes_prose:  # Where a comma makes no list.
        return " ".join(quote(word) if " " in word else word for word in words)
    return " ".join(map(requote, words))
