"""A forum sets a signature under a post, and a copy of the page does not show where that starts."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence

from tracker.systems.heroic.posts import talk
from tracker.systems.heroic.posts.lines import Line
from tracker.systems.heroic.posts.message import Message, Read
from tracker.systems.heroic.posts.noise import ABOVE_A_SIGNATURE
from tracker.systems.heroic.posts.phrases import MAY_NOT_BE_PHYSICAL
from tracker.systems.heroic.posts.tokens import blanked

# A player may end each post with the same order: "The usual, if he is faster."
_MAY_BE_AN_ORDER = re.compile(r"(?i)\b(?:if|should|when\w*|unless|in case|usual|always|same|s?he|him|her)\b")


def mark(messages: Sequence[Message], stored: Sequence[Message], read: Read) -> None:
    """A last paragraph is one if its sender has ended another post with it, and it says nothing of the game.

    The empty line above it becomes the rule that mail has above a signature, so that `noise.py` passes over it.
    """
    posts = [each for each in (*stored, *messages) if each.sender and each.has_dice]
    posts_by = Counter(each.sender for each in posts)
    endings = {each: _last_paragraph(each) for each in posts if posts_by[each.sender] > 1}
    bodies: dict[tuple[str, str], set[str]] = defaultdict(set)
    for message, (_, ending) in endings.items():
        bodies[message.sender, ending].add(message.body.strip())
    for message in messages:
        gap, ending = endings.get(message, (0, ""))
        if ending and len(bodies[message.sender, ending]) > 1 and not _may_matter(ending, message, read):
            message.lines[gap] = message.lines[gap]._replace(plain=ABOVE_A_SIGNATURE)


def _last_paragraph(message: Message) -> tuple[int, str]:
    """The number of the empty line above it, and its words. Buttons and the like are no part of it."""
    lines = blanked(*message.text_and_noise()).rstrip().split("\n")
    gaps = [at for at in range(len(lines)) if not message.lines[at].plain]
    return (gaps[-1], " ".join(" ".join(lines[gaps[-1] :]).split())) if gaps else (0, "")


def _may_matter(ending: str, message: Message, read: Read) -> bool:
    alone = Message(message.author, lines=[Line(ending, ending)])
    has_a_cue = _MAY_BE_AN_ORDER.search(ending) or MAY_NOT_BE_PHYSICAL.search(ending)
    return bool(has_a_cue) or talk.may_be_more_of_a_post(read(alone))
