"""What a screen can ask of the GM's app. Screens post these, and so need not import it or each other."""

from collections.abc import Callable, Mapping

from textual.message import Message

from events.refusal import Refusal


class Submit(Message):
    """Run a command. What was typed may be cleared once `stored` is called, and no sooner."""

    def __init__(
        self,
        line: str,
        stored: Callable[[], object] = lambda: None,
        refused: Callable[[Refusal], object] | None = None,
    ) -> None:
        super().__init__()
        self.line, self.stored, self.refused = line, stored, refused


class OpenPage(Message):
    """Open a page from `keys.PAGES`, as if its name and `words` had been typed."""

    def __init__(self, name: str, words: str = "", opened: Callable[[], object] = lambda: None) -> None:
        super().__init__()
        self.name, self.words, self.opened = name, words, opened


class OpenForm(Message):
    """Open a verb's form, about the combatant picked. `given` and `pairs` are as in `FormScreen`."""

    def __init__(
        self,
        verb: str,
        picked: int | None = None,
        given: Mapping[str, str] = {},
        pairs: Mapping[str, tuple[str, str]] = {},
    ) -> None:
        super().__init__()
        self.verb, self.picked, self.given, self.pairs = verb, picked, given, pairs


class UsePaste(Message):
    """Show a pasted post or script, to be used once the GM agrees. `names` are its poster and target, if typed."""

    def __init__(self, text: str, names: str, used: Callable[[], None]) -> None:
        super().__init__()
        self.text, self.names, self.used = text, names, used
