"""A verb is defined once, as a command class. Its parsing, completion, help and form come from that."""

from collections.abc import Iterable
from functools import cache, cached_property
from inspect import cleandoc
from typing import Any, ClassVar, Self, get_type_hints

from msgspec import Struct, structs

from events.base import tag_of
from tracker.language.params import Choice, Flag, Param, Placement, RestOfCommand


class Command(Struct, frozen=True, omit_defaults=True, tag_field="verb"):
    """The tag is the verb and the docstring its help. A field without a `Param` is filled by `bind`."""

    example: ClassVar[str] = ""
    """A verb without one is the program's own, and cannot be typed."""
    key: ClassVar[str] = ""
    """The key that opens its form, on a combatant."""
    in_any_fight: ClassVar[bool] = False
    """It means the same whichever fight is current."""

    def bind(self, context: Any) -> Self:
        """Take in whatever lies outside the state, so that the stored command is the whole input."""
        return self


class Slot(Struct, eq=False, dict=True):
    """A field of a command, and how it is typed."""

    field: str
    param: Param
    required: bool

    @property
    def must_be_typed(self) -> bool:
        return self.required and not self.param.implied

    @cached_property
    def word(self) -> str:
        return self.param.key or self.field.replace("_", "-")

    @property
    def flags(self) -> dict[str, object]:
        if not isinstance(self.param, Flag):
            return {}
        return {choice: choice for choice in self.param.choices} or {self.word: True}

    @property
    def usage(self) -> str:
        param = self.param
        choices = "|".join(param.choices) if isinstance(param, Choice) else ""
        written = {
            Placement.KEYED: f"{self.word}={choices or param.shape}",
            Placement.FLAG: self.word if len(self.flags) == 1 else self.word.upper(),
            Placement.PAIRS: "KEY=VALUE…",
            Placement.PLACED: choices or self.word.upper(),
        }.get(param.placement, f"{self.word.upper()}…")
        return written if self.must_be_typed else f"[{written}]"


class Verb(Struct, eq=False, dict=True):
    """A command class, as the parser and the help see it."""

    command: type[Command]
    slots: tuple[Slot, ...]

    @property
    def name(self) -> str:
        return tag_of(self.command)

    @property
    def help(self) -> str:
        return cleandoc(self.command.__doc__ or "")

    @property
    def summary(self) -> str:
        return self.help.partition("\n")[0]

    @property
    def usage(self) -> str:
        ordered = sorted(self.slots, key=lambda slot: (slot.param.placement is Placement.REST, slot not in self.placed))
        return " ".join([self.name, *(slot.usage for slot in ordered)])

    @cached_property
    def placed(self) -> list[Slot]:
        return self.placed_as(Placement.PLACED, Placement.WORDS, Placement.REST)

    @cached_property
    def keyed(self) -> dict[str, Slot]:
        return {slot.word: slot for slot in self.placed_as(Placement.KEYED)}

    @cached_property
    def flags(self) -> dict[str, Slot]:
        return {word: slot for slot in self.slots for word in slot.flags}

    @property
    def takes_prose(self) -> bool:
        return any(not isinstance(slot.param, RestOfCommand) for slot in self.placed_as(Placement.REST))

    def keys(self, context: Any) -> list[str]:
        return [*self.keyed, *(key for slot in self.placed_as(Placement.PAIRS) for key in slot.param.options(context))]

    def placed_as(self, *placements: Placement) -> list[Slot]:
        return [slot for slot in self.slots if slot.param.placement in placements]


def typeable(commands: Iterable[type[Command]]) -> dict[str, type[Command]]:
    return {tag_of(command): command for command in commands if command.example}


@cache
def describe(command: type[Command]) -> Verb:
    hints = get_type_hints(command, include_extras=True)
    slots = [
        Slot(field.name, param, field.required)
        for field in structs.fields(command)
        for param in getattr(hints[field.name], "__metadata__", ())
    ]
    return Verb(command, tuple(slots))
