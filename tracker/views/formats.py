"""Lines of text as Markdown, BBCode or Discord messages. Whatever is in the text stays text."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Literal, NamedTuple

from tracker.audit.entry import Section
from tracker.prose import when

DISCORD_LIMIT = 2000
CUT = "--- next message ---"
_GAP = "\u200b"
"""Has no width, and keeps a mention, a tag or a link from being read as one."""


def _defused(text: str) -> str:
    return re.sub(r"(@|:(?=//)|(?<=www)(?=\.))", rf"\1{_GAP}", text)


def _backslashed(text: str) -> str:
    text = re.sub(r"[\\`*_~|\[\]#!$]", r"\\\g<0>", _defused(text))
    return re.sub(r"^(\s*(?:[0-9]+(?=[.)])|(?=[-+=>])))", r"\1\\", text)


class Part(NamedTuple):
    text: str
    strong: bool = False


Kind = Literal["title", "line", "working", "dice"]


class Line(NamedTuple):
    kind: Kind
    parts: Sequence[Part]


Paragraph = Sequence[Line]
"""Lines that stay in one message, if they fit one. An empty one is a gap."""


def plain(kind: Kind, text: str) -> Line:
    return Line(kind, [Part(text)])


class Format(NamedTuple):
    escape: Callable[[str], str]
    title: str
    line: str
    working: str
    dice: str
    strong: str

    def part(self, part: Part) -> str:
        return self.strong.format(self.escape(part.text)) if part.text and part.strong else self.escape(part.text)

    def around(self, kind: Kind, written: str) -> str:
        template: str = getattr(self, kind)
        return template.format(written)

    def written(self, line: Line) -> str:
        return self.around(line.kind, "".join(map(self.part, line.parts)))


FORMATS = {
    "markdown": Format(
        lambda text: _backslashed(text.replace("&", "&amp;").replace("<", "&lt;")),
        title="### {}\n",
        line="- {}",
        working="  - {}",
        dice="<details><summary>Dice</summary>\n\n{}\n\n</details>",
        strong="**{}**",
    ),
    "bbcode": Format(
        lambda text: re.sub(r"[\[<&]", rf"\g<0>{_GAP}", _defused(text)),
        title="[b]{}[/b]",
        line="{}",
        working="[i]{}[/i]",
        dice="[spoiler]{}[/spoiler]",
        strong="[b]{}[/b]",
    ),
    "discord": Format(
        lambda text: _backslashed(text).replace("<", f"<{_GAP}"),
        title="**{}**",
        line="{}",
        working="-# {}",
        dice="||{}||",
        strong="**{}**",
    ),
}
_DISCORD = FORMATS["discord"]
_ROOM = DISCORD_LIMIT - 2
_PIECE = re.compile(r"(?s).{1,300}(?:\s|$)|.{1,300}")
"""Whole words if it can be, and short enough to fit a message however much escaping it takes."""


def paragraphs_of(sections: Iterable[Section]) -> Iterator[Paragraph]:
    for section in sections:
        yield [plain("title", section.title)]
        for entry in section.entries:
            first = plain("line", f"{when(entry.void, 'Void: ')}{entry.headline}")
            yield [first, *(plain("working", line) for line in entry.working)]
        yield from ([plain("line", line)] for line in section.lines if line)
        yield []


def _size(text: str) -> int:
    """Discord counts in UTF-16, where an emoji is two. A line break follows."""
    return len(text.encode("utf-16-le")) // 2 + 1


def _cut_to_fit(line: Line) -> Iterator[str]:
    """Where a line is too long for any message, between its parts, or between the words of a long one."""
    room = _ROOM - _size(_DISCORD.around(line.kind, ""))
    written = [_DISCORD.part(part) for part in line.parts]
    if _size("".join(written)) > room:
        parts = (Part(piece, part.strong) for part in line.parts for piece in _PIECE.findall(part.text))
        written = list(map(_DISCORD.part, parts))
    piece, size = "", 0
    for text in written:
        if size + _size(text) > room:
            yield _DISCORD.around(line.kind, piece.strip())
            piece, size = "", 0
        piece, size = piece + text, size + _size(text) - 1
    yield _DISCORD.around(line.kind, piece.strip())


def _runs(paragraphs: Iterable[Paragraph]) -> Iterator[list[str]]:
    """The lines between which no message should end. A title stays with what follows it."""
    run: list[str] = []
    for paragraph in paragraphs:
        run += [piece for line in paragraph for piece in _cut_to_fit(line)] or [""]
        if not (paragraph and paragraph[-1].kind == "title"):
            yield from [run] if sum(map(_size, run)) <= _ROOM else ([line] for line in run)
            run = []
    yield run


def messages(paragraphs: Iterable[Paragraph]) -> list[str]:
    posts, size = [list[str]()], 0
    for run in _runs(paragraphs):
        length = sum(map(_size, run))
        if size + length > _ROOM:
            posts.append([])
            size = 0
        posts[-1] += run
        size += length
    return list(filter(None, ("\n".join(post).strip() for post in posts)))


def render(paragraphs: Iterable[Paragraph], format: str) -> str:
    if format == "discord":
        return f"\n{CUT}\n".join(messages(paragraphs))
    return "\n".join("\n".join(map(FORMATS[format].written, each)) for each in paragraphs).strip()
