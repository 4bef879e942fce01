"""The one widget that shows rows of text. It draws only the lines in view, however many there are."""

from collections.abc import Sequence
from typing import ClassVar

from rich.cells import cell_len
from rich.segment import Segment
from rich.style import Style
from rich.text import Text
from textual import events
from textual.binding import Binding, BindingType
from textual.geometry import Region, Size
from textual.message import Message
from textual.scroll_view import ScrollView
from textual.strip import Strip

from tracker.tui.styles import tones
from tracker.views.rows import Row

_MOST_CACHED = 4096


class Lines(ScrollView, can_focus=True):
    """The cursor stops on rows that have a value. Where none has, the keys scroll."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("up", "move(-1)", show=False),
        Binding("down", "move(1)", show=False),
        Binding("pageup", "page(-1)", show=False),
        Binding("pagedown", "page(1)", show=False),
        Binding("home", "move(-1000000)", show=False),
        Binding("end", "move(1000000)", show=False),
        Binding("enter", "choose", show=False),
    ]

    class Chosen(Message):
        def __init__(self, lines: "Lines", value: object) -> None:
            super().__init__()
            self.lines, self.value = lines, value

    class Moved(Message):
        pass

    def __init__(self, id: str, title: str = "", *, focusable: bool = True) -> None:
        super().__init__(id=id)
        self.border_title = Text(title)
        self.can_focus = focusable
        self.rows: Sequence[Row] = ()
        self.value: object = None
        self.marks_cursor = False
        """Whether the cursor shows while another widget has the focus."""
        self._lines: list[tuple[Row, int]] = []
        self._strips: dict[Row, list[Strip]] = {}
        self._tones: dict[str, Style] = {}
        self._width = 0
        self._follow = False

    def show(self, rows: Sequence[Row], *, cursor: object = None, follow: bool = False) -> None:
        """With `follow` it shows the last rows; otherwise it keeps the cursor in view."""
        if cursor is not None:
            self.value = cursor
        if rows != self.rows:
            self.rows, self._follow = rows, follow
            self._lay_out()
        self._reveal()

    def watch_show_vertical_scrollbar(self) -> None:
        self.vertical_scrollbar.position = self.scroll_y

    def _lay_out(self) -> None:
        # Room for a scrollbar is always kept, so that its coming and going never rewraps the text.
        width = max(1, self.size.width - 1)
        if width != self._width or len(self._strips) > _MOST_CACHED + len(self.rows):
            self._width, self._strips = width, {}
        self._lines = [(row, at) for row in self.rows for at in range(self._height(row))] if self.size.width else []
        # Assigning `virtual_size` would lay the whole screen out again, which only a scrollbar's coming or going needs.
        self.set_reactive(ScrollView.virtual_size, Size(width, len(self._lines)))
        if self.show_vertical_scrollbar:
            self.vertical_scrollbar.window_virtual_size = len(self._lines)
        needs_scrollbar = self.styles.overflow_y == "auto" and self.max_scroll_y > 0
        self.refresh(layout=needs_scrollbar != self.show_vertical_scrollbar)

    def _height(self, row: Row) -> int:
        fits = row.hang is None or (row not in self._strips and cell_len(row.plain) <= self._width)
        return 1 if fits else len(self._drawn(row))

    def _drawn(self, row: Row) -> list[Strip]:
        if row not in self._strips:
            base = self.rich_style
            spans = [(text, base + self._tone(tone)) for text, tone in row.spans]
            if cell_len(row.plain) <= self._width:
                self._strips[row] = [Strip([Segment(text, style) for text, style in spans])]
            else:
                self._strips[row] = self._wrapped(Text.assemble(*spans), row.hang, self._width)
        return self._strips[row]

    def _tone(self, tone: str) -> Style:
        self._tones = self._tones or tones(self.app.theme_variables)
        return self._tones[tone]

    def height_at(self, rows: Sequence[Row], width: int) -> int:
        """How many lines these would take in that width of text."""
        too_long = [row for row in rows if cell_len(row.plain) > width]
        return len(rows) + sum(len(self._wrapped(Text(row.plain), row.hang, width)) - 1 for row in too_long)

    def _wrapped(self, text: Text, hang: int | None, width: int) -> list[Strip]:
        console = self.app.console
        if hang is None:
            text.truncate(width, overflow="ellipsis")
            return [Strip(text.render(console))]
        hang = min(hang, width // 2)
        first = text.wrap(console, width)[0]
        rest = text[len(text.plain) - len(text.plain[len(first) :].lstrip()) :].wrap(console, width - hang)
        indent = Segment(" " * hang, self.rich_style)
        return [Strip(first.render(console)), *(Strip([indent, *line.render(console)]) for line in rest if line)]

    def render_lines(self, crop: Region) -> list[Strip]:
        """Textual draws a new screen once before it reports any size. That frame would be blank."""
        if not self._lines and self.rows:
            self.on_resize()
        return super().render_lines(crop)

    def render_line(self, y: int) -> Strip:
        at, base = y + self.scroll_offset.y, self.rich_style
        if at >= len(self._lines):
            return Strip.blank(self.size.width, base)
        row, part = self._lines[at]
        strip = self._drawn(row)[part].adjust_cell_length(self.size.width, base)
        if row.value is not None and row.value == self.value and (self.has_focus or self.marks_cursor):
            return Strip(Segment.apply_style(strip, post_style=self._tone("cursor")), strip.cell_length)
        return strip

    def _reveal(self) -> None:
        top, height = self.scroll_offset.y, self.size.height
        if self._follow and not self.has_focus:
            top = len(self._lines)
        elif at := [y for y, (row, _) in enumerate(self._lines) if row.value is not None and row.value == self.value]:
            # A line of context on either side, so that a heading above the first row stays in view.
            top = min(max(top, at[-1] + 2 - height), at[0] - 1)
        self.scroll_target_y = self.scroll_y = max(0, min(top, len(self._lines) - height))

    @property
    def max_scroll_y(self) -> int:
        """Textual's own lags a layout behind."""
        return max(0, len(self._lines) - self.size.height)

    @property
    def values(self) -> list[object]:
        return list(dict.fromkeys(row.value for row in self.rows if row.value is not None))

    def action_move(self, by: int) -> None:
        values = self.values
        if not values:
            self.scroll_relative(y=by, animate=False)
            return
        at = values.index(self.value) + by if self.value in values else 0
        self._point_at(values[max(0, min(at, len(values) - 1))])

    def action_page(self, by: int) -> None:
        """By lines and not by rows, so that none goes by unseen. The cursor follows where it can."""
        height = self.size.height
        top = max(0, min(self.scroll_offset.y + by * max(1, height - 1), self.max_scroll_y))
        in_view = [row.value for row, _ in self._lines[top : top + height] if row.value is not None]
        is_at_the_end = by > 0 and top == self.max_scroll_y
        if in_view:
            self._point_at(in_view[-1 if is_at_the_end else 0])
        self.scroll_target_y = self.scroll_y = top

    def _point_at(self, value: object) -> None:
        self.value = value
        self._reveal()
        self.refresh()
        self.post_message(self.Moved())

    def action_choose(self) -> None:
        if self.value in self.values:
            self.post_message(self.Chosen(self, self.value))

    def on_click(self, event: events.Click) -> None:
        offset = event.get_content_offset(self)
        if offset is not None and (at := offset.y + self.scroll_offset.y) < len(self._lines):
            value = self._lines[at][0].value
            if value is not None:
                self._point_at(value)
                if event.chain > 1:
                    self.action_choose()

    def on_focus(self) -> None:
        if (values := self.values) and (self._follow or self.value not in values):
            self._point_at(values[-1 if self._follow else 0])

    def on_blur(self) -> None:
        self._reveal()

    def on_resize(self) -> None:
        if self.size.width - 1 != self._width or not self._lines:
            self._lay_out()
        self._reveal()

    def notify_style_update(self) -> None:
        super().notify_style_update()
        self._strips, self._tones = {}, {}
