"""Sections of text as Markdown, BBCode or Discord messages. Whatever is in the text stays text."""

import re
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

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
    return re.sub(r"^(?:[-+=>]|([0-9]+)([.)]))", lambda match: f"{match[1] or ''}\\{match[2] or match[0]}", text)


class Format(NamedTuple):
    escape: Callable[[str], str]
    title: str
    line: str
    working: str


FORMATS = {
    "markdown": Format(
        lambda text: _backslashed(text.replace("&", "&amp;").replace("<", "&lt;")), "### {}\n", "- {}", "  - {}"
    ),
    "bbcode": Format(lambda text: re.sub(r"[\[<&]", rf"\g<0>{_GAP}", _defused(text)), "[b]{}[/b]", "{}", "[i]{}[/i]"),
    "discord": Format(lambda text: _backslashed(text).replace("<", f"<{_GAP}"), "**{}**", "{}", "-# {}"),
}
_LONGEST_PIECE = 300
"""Short enough to fit a Discord message however much escaping it takes."""


def _lines(sections: Iterable[Section], form: Format, longest: int | None) -> Iterator[str]:
    def written(template: str, text: str) -> Iterator[str]:
        step = longest or len(text) or 1
        return (template.format(form.escape(text[at : at + step])) for at in range(0, len(text), step))

    for section in sections:
        yield from written(form.title, section.title)
        for first, *working in (f"{when(entry.void, 'Void: ')}{entry.text}".split("\n") for entry in section.entries):
            yield from written(form.line, first)
            yield from (piece for line in working for piece in written(form.working, line))
        yield from (piece for line in section.lines for piece in written(form.line, line))
        yield ""


def messages(sections: Iterable[Section]) -> list[str]:
    """Discord counts in UTF-16, where an emoji is two."""
    posts, size = [list[str]()], 0
    for line in _lines(sections, FORMATS["discord"], _LONGEST_PIECE):
        length = len(line.encode("utf-16-le")) // 2 + 1
        if size + length > DISCORD_LIMIT - 2:
            posts, size = [*posts, []], 0
        posts[-1].append(line)
        size += length
    return list(filter(None, ("\n".join(post).strip() for post in posts)))


def render(sections: Iterable[Section], format: str) -> str:
    if format == "discord":
        return f"\n{CUT}\n".join(messages(sections))
    return "\n".join(_lines(sections, FORMATS[format], None)).strip()
