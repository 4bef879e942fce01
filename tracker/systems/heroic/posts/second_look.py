"""A player may put a part of their post where a quote, a signature or a mail's subject would stand.

Those are passed over before any reading. So the GM is asked about any that has the words of a post.
"""

import re
from dataclasses import replace

from tracker.prose import shown
from tracker.systems.heroic.posts import thread
from tracker.systems.heroic.posts.headings import HAS_DICE
from tracker.systems.heroic.posts.joining import Read
from tracker.systems.heroic.posts.message import Cast, Message
from tracker.systems.heroic.posts.noise import A_SIGNATURE, AN_EDITS_NOTE, THE_PAGES_OWN, THEIR_COUNT
from tracker.systems.heroic.posts.signs import SURELY_PLAY
from tracker.systems.heroic.posts.talk import may_be_a_post, may_change_a_post

_IS_A_QUOTE = "Are the lines with > a quote, or their own words?"
_IS_ALL_QUOTED = "Its only roll is in a quote. Is that the post?"
_TERMS = "SJWPXGV"
"""The kinds of token that show a spend or a kind of effect."""
_ANSWERS_ANOTHER = re.compile(r"(?i)\s*(?:subject: )?re: ")


def passed_on(message: Message, read: Read) -> Message | None:
    """The post in a mail that only quotes it, if the GM says that it is one."""
    if message.has_dice or not re.search("(?m)^>", message.pasted):
        return None
    own, whole = read(message), thread.unquoted(message)
    says_something = own.unsettled("C") or may_be_a_post(own) or may_change_a_post(own)
    is_the_post = whole.has_dice and not says_something and own.ask([], _IS_ALL_QUOTED, "yes", "no") == "yes"
    return whole if is_the_post else None


def with_what_is_theirs(message: Message, cast: Cast, read: Read) -> Message:
    return _with_its_margins(_with_its_quote(message, cast, read), read)


def _with_its_quote(message: Message, cast: Cast, read: Read) -> Message:
    """A > may mark the player's own terms, or under their dice what they take."""
    whole = thread.with_its_quote(message, cast)
    if whole is None:
        return message
    without_it, with_it = read(message), read(whole)
    above_it = re.split("(?m)^>", message.pasted)[0]
    kinds = f"{_TERMS}DN" if HAS_DICE.search(above_it) else _TERMS
    has_more = len(with_it.unsettled(kinds)) > len(without_it.unsettled(kinds))
    may_matter = has_more or (HAS_DICE.search(above_it) and SURELY_PLAY.search(message.quoted))
    return whole if may_matter and with_it.ask([], _IS_A_QUOTE, "a quote", "their own") == "their own" else message


def _with_its_margins(message: Message, read: Read) -> Message:
    words, own = read(message), []
    for mark in (each for each in words.noise if each.why in (A_SIGNATURE, AN_EDITS_NOTE, THE_PAGES_OWN, THEIR_COUNT)):
        lines = words.as_shown[mark.start : mark.end].split("\n")
        line = next((each for each in lines if SURELY_PLAY.search(each) and not _ANSWERS_ANOTHER.match(each)), "")
        question = f"{shown(line.strip(), 60)} looks like {mark.why}. Is it a part of their post?"
        if line and words.ask([], question, "no", "yes") == "yes":
            own.append(mark)
    return replace(message, own=own) if own else message
