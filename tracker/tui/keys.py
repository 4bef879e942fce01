"""The pages and their keys: the one table behind the bindings, the footer, the palette, help and typed names."""

from typing import NamedTuple

from textual.binding import Binding, BindingType

from events.names import name_key


class Page(NamedTuple):
    """Its name opens it when typed, since some terminals keep the keys for themselves."""

    name: str
    help: str
    key: str = ""
    words: str = ""
    """What may follow its name."""
    in_footer: bool = False
    other_names: tuple[str, ...] = ()


PAGES = (
    Page("help", "Keys, verbs and stats; or help on the verb being typed", "f1", "VERB", True, ("?",)),
    Page("sheet", "A combatant's sheet, and its ledger", "f2", "NAME", True),
    Page("replay", "Past fights: search, replay, resume", "f3", "FIGHT", True, ("fights",)),
    Page("audit", "Find any event, and open its account", "f4", in_footer=True),
    Page("roster", "The campaign's characters", "f5", in_footer=True),
    Page("rules", "House rules, and the campaign's defaults", "f6"),
    Page("tables", "The game's tables, with the current check marked", "f7"),
    Page("odds", "The odds of what is typed or owed; --versus adds a second command", "f8", "COMMAND"),
    Page("simulate", "Who wins, over many plays; it takes the subcommand's options", "f9", "COMMANDS"),
    Page("account", "How the last roll, or any event, was worked out", "ctrl+o", "SEQ", other_names=("explain",)),
    Page("report", "Copy the last round's post for the players", "ctrl+r", "FORMAT"),
    Page("disputes", "Those with no ruling yet"),
    Page("stats", "Each roller's dice against the expected spread", other_names=("dice",)),
    Page("verify", "Check the whole record"),
    Page("backup", "Copy the campaign to a file beside it"),
    Page("more", "Every verb's form, these pages, and themes", "ctrl+p", in_footer=True, other_names=("palette",)),
    Page("quit", "Everything is already saved", "ctrl+q", in_footer=True, other_names=("exit",)),
)
BY_NAME = {name: page for page in PAGES for name in (page.name, *page.other_names)}

EDITING_KEYS = (
    ("Enter", "on an empty prompt, the next step: roll what is owed, end the turn"),
    ("7+6, =13", "table dice for the first roll that is owed: its faces, or a total. Doubles wait for the next pair"),
    ("Tab", "complete a word; on an empty prompt, go to the order, then the other panels"),
    ("a letter", "in the order, that verb's form for the combatant picked (below)"),
    ("Enter, z", "in the order, the sheet; fold or unfold mobs"),
    ("<, >", "in the order, move the one picked earlier or later; so do Shift+Up and Shift+Down"),
    ("Up, Down", "earlier commands"),
    ("Esc", "clear the prompt, or go back to it"),
    ("^Z, ^Y", "undo, redo"),
)


def label(key: str) -> str:
    return key.replace("ctrl+", "^").upper()


def bindings() -> list[BindingType]:
    """Those of the screen that a fight is run from."""
    first, *others = (
        Binding(page.key, f"page({page.name!r})", page.name, show=page.in_footer, priority=True)
        for page in PAGES
        if page.key
    )
    undo = Binding("ctrl+z", "run('undo')", "undo", priority=True)
    redo = Binding("ctrl+y", "run('redo')", show=False, priority=True)
    return [first, undo, redo, *others, Binding("escape", "to_prompt", show=False)]


def typed_page(line: str) -> tuple[Page, str] | None:
    """The page that a line names, and the words after its name. `tables FILE` is a verb, and names none."""
    name, _, words = line.strip().partition(" ")
    page = BY_NAME.get(name_key(name))
    return (page, words.strip()) if page and (page.words or not words) else None
