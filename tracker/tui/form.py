"""A form for any verb, made from its definition. It shows the command that it makes, and what that would do."""

from collections.abc import Callable, Iterator, Mapping
from typing import ClassVar

from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical, VerticalScroll
from textual.screen import ModalScreen
from textual.widgets import Checkbox, Input, Label

from events.refusal import Refusal
from tracker.language.completion import narrow
from tracker.language.params import Choice, Form
from tracker.language.verbs import Slot, Verb
from tracker.language.words import quote, requote
from tracker.tui.base import app_of
from tracker.tui.lines import Lines
from tracker.tui.prompt import Completing
from tracker.views import foresight
from tracker.views.rows import Row, row

Submit = Callable[[str], str]
"""Runs a command. Gives the reason if it was refused, and otherwise nothing."""


class Tick(Checkbox):
    """Textual's own shows an X either way, and differs only in colour."""

    @property
    def BUTTON_INNER(self) -> str:  # type: ignore[override]
        return "X" if self.value else " "


class CommandDialog(ModalScreen[None]):
    """Builds one command. Enter runs it, and a refusal keeps the dialog open."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape", "dismiss", "Cancel"),
        Binding("up", "app.focus_previous", show=False, priority=True),
        Binding("down", "app.focus_next", show=False, priority=True),
    ]
    CSS_PATH = "dialogs.tcss"
    AUTO_FOCUS = ""
    pasted = ""

    def __init__(self, submit: Submit) -> None:
        super().__init__()
        self.submit = submit
        self.outcome = Lines("outcome", focusable=False)

    def line(self) -> str:
        raise NotImplementedError

    def frame(self, title: str) -> Vertical:
        dialog = Vertical(classes="dialog")
        dialog.border_title = Text(title)
        dialog.border_subtitle = Text("enter run · tab next · space tick · esc cancel")
        return dialog

    def check(self) -> None:
        """Refuse what the dialog can tell is unfinished."""

    def preview(self) -> None:
        try:
            self.check()
            said = [
                row(f"→ {line}", "good")
                for line in foresight.foresee(app_of(self).session, self.line(), self.pasted).said
            ]
        except Refusal as refusal:
            said = [row(str(refusal), "dim")]
        choices = self.focused.completions().options if isinstance(self.focused, Completing) else []
        self._say(*([row(f"choices: {'  '.join(choices)}", "dim", hang=None)] if len(choices) > 1 else []), *said)

    def _say(self, *rows: Row) -> None:
        self.outcome.show([row(f"> {self.line()}", "strong"), *rows])

    def on_key(self, event: events.Key) -> None:
        """Enter comes here after the letters before it, and so does a key typed before the dialog opened."""
        if event.key == "enter":
            event.stop()
            self.action_submit()
        elif event.is_printable and event.character and isinstance(self.focused, Input):
            self.focused.insert_text_at_cursor(event.character)

    def on_input_changed(self) -> None:
        self.preview()

    def on_checkbox_changed(self) -> None:
        self.preview()

    def on_descendant_focus(self) -> None:
        self.preview()

    def action_submit(self) -> None:
        try:
            self.check()
            refusal = self.submit(self.line())
        except Refusal as unfinished:
            refusal = str(unfinished)
        if refusal:
            self._say(row(f"✗ {refusal}", "bad"))
        elif self.is_active:
            self.dismiss()


class FormScreen(CommandDialog):
    def __init__(
        self, verb: Verb, submit: Submit, given: Mapping[str, str] = {}, pairs: Mapping[str, tuple[str, str]] = {}
    ) -> None:
        """`given` fills fields in. `pairs` gives each key=value its help and what it is now."""
        super().__init__(submit)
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
        scope, param = app_of(self).session.scope(), slot.param
        if slot.word == "yes":
            return  # Agreeing comes after the preview, on its page.
        if slot.flags and slot.word in self.pairs and self.pairs["name"][1]:
            return  # A flag only turns on. To edit a sheet, its yes-or-no field is used instead.
        if param.form is Form.PAIRS and self.pairs:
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
                lambda typed: narrow(typed, slot.flags or param.options(scope)),
                self.given.get(slot.field, ""),
                ", ".join(choices) or param.help,
            )
        yield slot.word + "*" * slot.required, self.inputs[slot.field]

    def on_mount(self) -> None:
        fields = [(slot, self.inputs[slot.field]) for slot in self.verb.slots if slot.field in self.inputs]
        needed = [widget for slot, widget in fields if slot.required and not widget.value]
        free_text = [widget for slot, widget in fields if slot.param.form is Form.REST]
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
        parts: dict[Form, list[str]] = {form: [] for form in Form}
        for slot in self.verb.slots:
            value = self.inputs[slot.field].value if slot.field in self.inputs else ""
            if typed := (slot.word if value is True else str(value or "").strip()):
                form = slot.param.form
                parts[form].append(
                    {Form.PLACED: requote(typed), Form.KEYED: f"{slot.word}={requote(typed)}"}.get(form, typed)
                )
        changed = (
            (key, each.value.strip()) for key, each in self.pair_inputs.items() if each.value != self.pairs[key][1]
        )
        parts[Form.PAIRS] += (f"{key}={value and quote(value)}" for key, value in changed)
        order = (Form.PLACED, Form.WORDS, Form.FLAG, Form.KEYED, Form.PAIRS, Form.REST)
        return " ".join([self.verb.name, *(word for form in order for word in parts[form])])
