"""The screen's keys, along the bottom. Textual's footer is a widget for each key, which slows the launch."""

from rich.style import Style
from rich.text import Text
from textual.binding import Binding
from textual.widget import Widget

from tracker.tui.tones import tones


class KeyBar(Widget):
    auto_links = False

    def render(self) -> Text:
        bar, accent = Text(no_wrap=True), tones(self.app.theme_variables)["accent"]
        for binding in self.screen.BINDINGS:
            if isinstance(binding, Binding) and binding.show:
                click = Style(meta={"@click": f"app.simulate_key({binding.key!r})"})
                key = self.app.get_key_display(binding)
                bar.append(f" {key.title() if len(key) > 1 else key}", accent + click)
                bar.append(f" {binding.description} ", click)
        return bar
