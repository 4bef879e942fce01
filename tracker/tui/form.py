"""A form for any verb, made from its definition. It shows the command that it makes, and what that would do."""

from collections.abc import Iterator, Mapping

from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Horizontal, VerticalScroll
from textual.widgets import Checkbox, Input, Label

from events.refusal import Refusal
from tracker.language.completion import narrow
from tracker.language.params import Choice, Placement
from tracker.language.verbs import Slot, Verb
from tracker.language.words import quote, requote
from tracker.prose import when
from tracker.tui.dialog import CommandDialog
from tracker.tui.lines import Lines
from tracker.tui.prompt import Completing
from tracker.views.rows import row


class Tick(Checkbox):
    """Textual's own shows an X either way, and differs only in colour."""

    @property
    def BUTTON_INNER(self) -> str:  # type: ignore[override]
        return "X" if self.value else " "


class FormScreen(CommandDialog):
    def __init__(self, verb: Verb, given: Mapping[str, str], pairs: Mapping[str, tuple[str, str]]) -> None:
        """`given` fills fields in. `pairs` gives each key=value its help and what it is now."""
        super().__init__()
        self.verb, self.given, self.pairs = verb, given, pairs
        self.inputs: dict[str, Input | Checkbox] = {}
        self.pair_inputs: dict[str, Input] = {}

    def compose(self) -> ComposeResult:
        with self.frame(self.verb.name):
            about = Lines("about", focusable=False)
            about.show([row(self.verb.summary, "dim", hang=0)])
            yield about
            with VerticalScroll(id="fields", can_focus=False):
                for slot in self.verb.slots:
                    for label, widget in self._widgets(slot):
                        yield Horizontal(Label(Text(label)), widget)
            yield self.outcome

    def _widgets(self, slot: Slot) -> Iterator[tuple[str, Input | Checkbox]]:
        context, param = self.session.parse_context(), slot.param
        if slot.word == "yes":
            return  # Agreeing comes after the preview, on its page.
        if slot.flags and slot.word in self.pairs and self.pairs["name"][1]:
            return  # A flag only turns on. To edit a sheet, its yes-or-no field is used instead.
        if param.placement is Placement.PAIRS and self.pairs:
            for key, (help, value) in self.pairs.items():
                if key not in self.verb.keyed and key not in self.inputs:
                    self.pair_inputs[key] = Completing(lambda typed: narrow(typed, ()), value, help)
                    yield key, self.pair_inputs[key]
            return
        choices = slot.flags or (param.choices if isinstance(param, Choice) else ())
        if len(slot.flags) == 1:
            self.inputs[slot.field] = Tick(Text(param.help), bool(self.given.get(slot.field)), compact=True)
        else:
            self.inputs[slot.field] = Completing(
                lambda typed: narrow(typed, slot.flags or param.options(context)),
                self.given.get(slot.field, ""),
                ", ".join(choices) or param.help,
            )
        yield slot.word + when(slot.required, "*"), self.inputs[slot.field]

    def on_mount(self) -> None:
        fields = [(slot, self.inputs[slot.field]) for slot in self.verb.slots if slot.field in self.inputs]
        needed = [widget for slot, widget in fields if slot.required and not widget.value]
        free_text = [widget for slot, widget in fields if slot.param.placement is Placement.REST]
        stats = [widget for key, widget in self.pair_inputs.items() if key != "name"]
        blank = [widget for _, widget in fields if isinstance(widget, Input) and not widget.value]
        for widget in [*needed, *free_text, *stats, *blank, *self.inputs.values()][:1]:
            self.set_focus(widget)
        self.preview()

    def check(self) -> None:
        for slot in self.verb.slots:
            if slot.required and slot.field in self.inputs and not self.inputs[slot.field].value:
                raise Refusal(f"Fill in {slot.word}: {slot.param.help}.")

    def line(self) -> str:
        parts: dict[Placement, list[str]] = {placement: [] for placement in Placement}
        for slot in self.verb.slots:
            value = self.inputs[slot.field].value if slot.field in self.inputs else ""
            if typed := (slot.word if value is True else str(value or "").strip()):
                placement = slot.param.placement
                parts[placement].append(
                    {Placement.PLACED: requote(typed), Placement.KEYED: f"{slot.word}={requote(typed)}"}.get(
                        placement, typed
                    )
                )
        changed = (
            (key, each.value.strip()) for key, each in self.pair_inputs.items() if each.value != self.pairs[key][1]
        )
        parts[Placement.PAIRS] += (f"{key}={value and quote(value)}" for key, value in changed)
        order = (Placement.PLACED, Placement.WORDS, Placement.FLAG, Placement.KEYED, Placement.PAIRS, Placement.REST)
        return " ".join([self.verb.name, *(word for placement in order for word in parts[placement])])
