"""A post's margins are what is passed over before any reading: quotes, a signature, a mail's subject and the like.

A player may put a part of their post there, so the GM is asked about any that sounds like one.
"""

import re
from dataclasses import replace

from tracker.prose import shown
from tracker.systems.heroic.posts import thread
from tracker.systems.heroic.posts.headings import HAS_DICE
from tracker.systems.heroic.posts.message import Cast, Message, Read
from tracker.systems.heroic.posts.noise import (
    A_SIGNATURE,
    AN_EDITS_NOTE,
    STRESS_BESIDE_A_RESULT,
    THE_PAGES_OWN,
    THEIR_COUNT,
)
from tracker.systems.heroic.posts.phrases import SOUNDS_LIKE_A_POST
from tracker.systems.heroic.posts.talk import may_be_a_post, may_change_a_post

_IS_A_QUOTE = "Are the lines with > a quote, or their own words?"
_IS_ALL_QUOTED = "Its only roll is in a quote. Is that the post?"
_TERMS = "SJWPXGV"
"""The kinds of token that show a spend or a kind of effect."""
_ANSWERS_ANOTHER = re.compile(r"(?i)\s*(?:subject: )?re: ")


def forwarded(message: Message, read: Read) -> Message | None:
    """The post in a mail that only quotes it, if the GM says that it is one."""
    if message.has_dice or not re.search("(?m)^>", message.pasted):
        return None
    own, whole = read(message), thread.unquoted(message)
    says_something = own.unsettled("C") or may_be_a_post(own) or may_change_a_post(own)
    is_the_post = whole.has_dice and not says_something and own.ask([], _IS_ALL_QUOTED, "yes", "no") == "yes"
    return whole if is_the_post else None


def with_what_is_theirs(message: Message, cast: Cast, read: Read) -> Message:
    return _with_its_other_margins(_with_its_quote(message, cast, read), read)


def _with_its_quote(message: Message, cast: Cast, read: Read) -> Message:
    """A > may mark the player's own terms, or under their dice what they take."""
    whole = thread.with_its_quote(message, cast)
    if whole is None:
        return message
    without_it, with_it = read(message), read(whole)
    is_under_dice = HAS_DICE.search(re.split("(?m)^>", message.pasted)[0])
    kinds = f"{_TERMS}DN" if is_under_dice else _TERMS
    has_more = len(with_it.unsettled(kinds)) > len(without_it.unsettled(kinds))
    may_matter = has_more or (is_under_dice and SOUNDS_LIKE_A_POST.search(message.quoted))
    return whole if may_matter and with_it.ask([], _IS_A_QUOTE, "a quote", "their own") == "their own" else message


def _with_its_other_margins(message: Message, read: Read) -> Message:
    (text, noise), restored = message.text_and_noise(), []
    for mark in noise:
        if line := _line_in_doubt(text[mark.start : mark.end], mark.why):
            question = f"{shown(line.strip(), 60)} looks like {mark.why}. Is it a part of their post?"
            if read(message).ask([], question, "no", "yes") == "yes":
                restored.append(mark)
    return replace(message, restored=restored) if restored else message


def _line_in_doubt(margin: str, why: str) -> str:
    if why == STRESS_BESIDE_A_RESULT:
        return margin
    lines = margin.split("\n") if why in (A_SIGNATURE, AN_EDITS_NOTE, THE_PAGES_OWN, THEIR_COUNT) else []
    return next((line for line in lines if SOUNDS_LIKE_A_POST.search(line) and not _ANSWERS_ANOTHER.match(line)), "")
