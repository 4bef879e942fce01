"""Which message a dice bot answers. In a live chat, others may have spoken in between."""

import re
from collections.abc import Container, Sequence

from tracker.systems.heroic.posts.message import Cast, Message

_FURTHEST_BACK = 20
_MENTION = re.compile(r"@([^:\n]{1,60})")
# "Sam rolled", "Sam Request:" or "Sam:". It may also be the roll's label, as "Hit Brute:" is.
_OPENING = re.compile(r"\s*([^:\n]{1,60}?)(?: roll(?:ed|s)\b| Request|:)")
_DICE = re.compile(r"(?<!\w)([0-9]{0,2})d([0-9]{1,2})\b")
# "!r 2d8+1d10", or only the dice
_ASKS_FOR_DICE = re.compile(r"(?m)^ ?(?:[!/.?$]\w{1,10} .*|[0-9d +]{2,100})$")


def answered_by(reply: Message, earlier: Sequence[Message], answered: Container[Message], cast: Cast) -> Message | None:
    """That of whom it names, or the one that asked for its dice, or else the last. None if two people have asked."""
    recent, said = earlier[-_FURTHEST_BACK:], reply.own_lines
    addressed = _addressed(said, recent, cast)
    asking = [each for each in addressed or recent if each not in answered and _asks_for(each, _sizes(said))]
    if not addressed and len({each.sender for each in asking}) > 1:
        return None
    return (asking or addressed or recent)[-1]


def _addressed(said: str, recent: Sequence[Message], cast: Cast) -> list[Message]:
    """By their sender's name, or else by their hero's."""
    mentions = " ".join(_MENTION.findall(said))
    opening = found[1] if (found := _OPENING.match(said)) else ""
    named = [each.sender for each in recent if each.sender and _is_named(each.sender, mentions, opening)]
    if sender := max(named, key=len, default=""):  # Sam Lee, and not Sam
        return [each for each in recent if each.sender == sender]
    hero, end = cast.starting(opening) or (None, 0)
    hero = cast.named_in(mentions) or (hero if end == len(opening) else None)
    return [each for each in recent if hero and each.author == hero]


def _is_named(sender: str, mentions: str, opening: str) -> bool:
    is_mentioned = mentions.casefold().startswith(sender) and not mentions[len(sender) :][:1].isalnum()
    return is_mentioned or opening.casefold() == sender


def _asks_for(message: Message, rolled: list[int]) -> bool:
    """A bot may repeat the dice that it was given."""
    asked = map(_sizes, _ASKS_FOR_DICE.findall(message.own_lines))
    return any(rolled in (sizes, sorted(sizes * 2)) for sizes in asked if sizes)


def _sizes(text: str) -> list[int]:
    return sorted(int(size) for count, size in _DICE.findall(text) for _ in range(int(count or 1)))
