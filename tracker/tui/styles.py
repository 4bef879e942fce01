"""How each tone looks in the current theme.

As CSS component classes these cost a tenth of the launch, since Textual works each out for every widget.
"""

from collections.abc import Mapping

from rich.style import Style
from textual.color import Color

_TONES = {
    "dim": ("", "dim"),
    "strong": ("", "bold"),
    "accent": ("text-primary", "bold"),
    "good": ("text-success", ""),
    "bad": ("text-error", ""),
    "warn": ("text-warning", ""),
    "void": ("", "dim strike"),
    "mark": ("text-accent", "bold reverse"),
    # Reversed rather than given a background, so that it shows without colour too.
    "cursor": ("text-primary", "bold reverse not dim"),
}


def tones(theme: Mapping[str, str]) -> dict[str, Style]:
    return {"": Style()} | {
        tone: Style(color=Color.parse(theme[variable]).rich_color if variable else None) + Style.parse(look or "none")
        for tone, (variable, look) in _TONES.items()
    }
