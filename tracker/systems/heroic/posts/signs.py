"""Phrases that are surely of a post. No user's name, signature, button or status line has them."""

import re

_SIGNS = (
    # A spend
    r"\b(?:to|i'll|will) (?:react|pay|spend)\b",
    r"\breact(?:ion)?[:?] ?y",
    r"\b(?:pp|plot point) (?:for|on|to)\b",
    # A kind of effect, but not a count of their own: "d6 mental stress", or "Mental stress: d6"
    r"(?<!d[0-9] )(?<!d1[02] )(?<!\bno )\b(?:mental|emotional) (?:stress|attack)\b(?!\W*(?:d[0-9]|none|0|-$)|:)",
    r"(?:^|[:=])\W*(?:mental|emotional)[^\w:]*$",
    r"\b(?:an?|as) (?:\S+ ){0,3}complication\b|\bcomplication: (?!none|no\b|n/a)\w",
    r"\btarget: \w",
    # A result
    r"\beffect(?: die)?\W{1,3}d[0-9]|\bd[0-9]+ (?:\w+ ){0,2}effect|\b(?:tak|keep)\w* the d[0-9]",
    r"\btotal\W{1,3}[0-9]|\b[0-9]+ total\b|\bshould be d?[0-9]|\brolled [0-9]+, ?[0-9]",
    r"(?:^|: )\W*[0-9]{1,2}(?:\W+|\W+(?:with|and) an? )d[0-9]+\W*$",
)
SURELY_PLAY = re.compile("|".join(_SIGNS), re.IGNORECASE)
