"""From a typed line to a command, with its names resolved."""

import re
from collections.abc import Iterator, Mapping
from typing import cast

from msgspec.structs import replace

from events.refusal import Refusal
from tracker import limits, text
from tracker.fight import kept_attacks
from tracker.fight.parse_context import ParseContext
from tracker.language import parser
from tracker.language.completion import verb_of
from tracker.language.matching import pick
from tracker.language.verbs import Command, describe
from tracker.language.words import COMMAND

# In a note, a semicolon ends the command only with a space before it too.
_PROSE_COMMAND = re.compile(r"(.*?)(?:\s;\s+|$)")


def commands_in(line: str, verbs: Mapping[str, type[Command]]) -> Iterator[str]:
    """Of a line that has several, with semicolons between."""
    while line:
        verb = verb_of(line, verbs)
        match = cast(re.Match[str], (_PROSE_COMMAND if verb and verb.takes_prose else COMMAND).match(line))
        yield match[1].strip()
        line = line[match.end() :]


def is_command(line: str) -> bool:
    """A script's other lines are blank, or comments."""
    return line.strip()[:1] not in ("", "#")


def tidy(line: str) -> str:
    limits.within(len(line), limits.LINE, "characters in a line")
    if "\n" in line.strip():
        raise Refusal("That is more than one line. Give one command at a time, or use `play` for a script.")
    # Editors and phones curl their quotes.
    return text.clean(line).strip().replace("\t", " ").replace("\xa0", " ").replace("“", '"').replace("”", '"')


def read_command(line: str, verbs: Mapping[str, type[Command]], context: ParseContext) -> Command:
    return read_unbound(line, verbs, context).bind(context)


def read_unbound(line: str, verbs: Mapping[str, type[Command]], context: ParseContext) -> Command:
    word, rest = [*line.split(maxsplit=1), "", ""][:2]
    verb = describe(pick(word, verbs, "verb" if context.current else "verb before a `fight` is started called"))
    command = parser.parse(verb, rest, context)
    if "use" in verb.keyed and (name := getattr(command, "use", "")):
        who = getattr(command, verb.placed[0].field)
        attack = pick(name, kept_attacks.available(context, who if isinstance(who, tuple) else [who]), "kept attack")
        command = parser.parse(verb, rest, context, kept_attacks.options_for(attack, verb))
        return replace(command, use=attack.name)  # In full, for the log.
    return command
