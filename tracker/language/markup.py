"""Takes the markup off text that was copied from a forum, a wiki or a chat."""

import html
import re

from events.names import plain_characters
from tracker import text

_TAG_NAMES = (
    "b|i|u|em|strong|size|colou?r|font|url|img|center|centre|left|right|indent|code|pre|list|ul|ol|li|table|tbody|tr|td|th"
    "|h[1-6r]?|heading|spoiler|sblock|ooc|ic|sb|span|div|p|br|sub|sup|\\*"
)
_TAG = re.compile(rf"(?i)\[/?(?:{_TAG_NAMES})(?:=[^\]\n]{{0,200}})?\]|</?(?:{_TAG_NAMES})(?: [^<>\n]{{0,200}})?/?>")
BREAKING_TAG = r"<br ?/?>|</(?:p|div|li|tr|h[1-6])>|\[/tr\]|\[\*\]"
_CELL_END = re.compile(r"(?i)</t[dh]>|\[/t[dh]\]")
# **bold**, __underline__, a wiki's '''bold''', `code`, ||spoiler||
_EMPHASIS = re.compile(r"\*\*+|__+|'''?|`+|\|\|")
# *italic* and _italic_; but not the star of a linked skill, or of d8*2
_ITALIC = re.compile(r"(?<![\w*])([*_])(?=[^\s*_])([^*_\n]{1,200})(?<=\S)\1(?!\w)")
_LINK = re.compile(
    r"\[\[(?:[^\[\]|\n]{0,200}\|)?([^\[\]\n]{1,200})\]\]|\[([^\[\]\n]{1,200})\]\(https?://[^)\s]{0,500}\)"
)
# A wiki's {{d8}}
_TEMPLATE = re.compile(r"\{\{([^{}|\n]{1,20})\}\}")
STRUCK_OUT = re.compile(r"(?i)\[(s|strike|del)\](.{0,1000}?)\[/\1\]|~~(.{0,1000}?)~~")
# The "1. " or "1) " of a numbered list
LIST_NUMBER = re.compile(r"^[0-9]{1,2}[.)] (?=[A-Z])")
# A heading's or a bullet's mark
_LINE_START = re.compile(r"^(?:#{1,6} |[-*+•·▪◦●] |[•·▪◦●])")


def plain_line(line: str) -> str:
    line = _ITALIC.sub(r"\2", _EMPHASIS.sub("", _TAG.sub("", _LINK.sub(r"\1\2", line))))
    line = " ".join(STRUCK_OUT.sub(r"(struck out \2\3)", _TEMPLATE.sub(r"\1", line)).split())
    return line.strip("= ") if line.startswith("=") and line.endswith("=") else _LINE_START.sub("", line).strip()


def plain_lines(pasted: str) -> list[str]:
    """With single spaces, and one form of each quote and dash."""
    broken = re.sub(f"(?i){BREAKING_TAG}", "\n", _CELL_END.sub(" | ", text.clean(html.unescape(pasted))))
    return [plain_line(line) for line in plain_characters(broken).split("\n")]
