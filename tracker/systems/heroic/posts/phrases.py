"""Phrases that several steps look for in a post's text."""

import re

from tracker.systems.heroic.posts.tokens import any_of

_OF_A_POST = (
    # A spend
    r"\bto react\b|\b(?:i'll|will) (?:react|pay|spend)\b(?! for (?:this|that|your))",
    r"\breact(?:ion)?[:?] ?y",
    r"\b(?:pp|plot point) (?:for|on|to)\b|\b(?:spend|pay)\w* (?:an?|the|my|one|1) (?:pp|plot|point)",
    # A kind of effect, but not a count of their own: "d6 mental stress", or "Mental stress: d6"
    r"(?<!d[0-9] )(?<!d1[02] )(?<!\bno )\b(?:mental|emotional) (?:stress|attack)\b(?!\W{0,5}(?:d[0-9]|none|0|-$)|:)",
    r"(?:^|[:=])\W{0,5}(?:mental|emotional)[^\w:]{0,5}$",
    r"\b(?:an?|as) (?:\S{1,30} ){0,3}complication\b|\bcomplication: (?!none|no\b|n/a)\w",
    r"\btarget: \w",
    # A result
    r"\beffect(?: die)?\W{1,3}d[0-9]|\bd[0-9]+ (?:\w+ ){0,2}effect|\b(?:tak|keep)\w* the d[0-9]",
    r"\btotal\W{1,3}[0-9]|\b[0-9]+ total\b|\bshould be d?[0-9]|\brolled [0-9]+, ?[0-9]",
    r"(?:^|: )\W{0,5}[0-9]{1,2}\W{1,5}(?:(?:with|and) an? )?d[0-9]+\W{0,5}$",
)
SOUNDS_LIKE_A_POST = re.compile("|".join(_OF_A_POST), re.IGNORECASE)
"""A user's name, a signature, a button or a status line seldom has one of these."""

MAY_MATTER = re.compile(f"(?i){any_of('may_matter')}")
AGREES = rf"{any_of('agreeing')}|(?m:^ {{0,80}}(?:same|\+1)[.!]?$)"
"""With what someone else has said, which may be an offer to pay."""
MAY_NOT_BE_PHYSICAL = re.compile(
    f"(?i){any_of('of_the_mind')}|{any_of('of_the_feelings')}|{any_of('of_a_complication')}"
)
