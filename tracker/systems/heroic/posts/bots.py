"""Which message a dice bot answers. In a live chat, others may have spoken in between."""

import re
from collections.abc import Sequence
from functools import lru_cache

from tracker.systems.heroic.posts.message import Cast, Message

_FURTHEST_BACK = 20
_LAST_LINES = 10
"""A request for a roll is near the end of its message."""
_MENTION = re.compile(r"@([^:\n]{1,60})")
# "Sam rolled", "Sam Request:" or "Sam:". It may also be the roll's label, as "Hit Brute:" is.
_OPENING = re.compile(r"(?i)\s*([^:\n]{1,60}?)(?: roll(?:ed|s)?\b| request\b|:)")
_REQUEST = re.compile(r"(?<!\S)[!/.?$][A-Za-z]{1,10} .*")
_ENDS_IN_DICE = re.compile(r"[0-9d +]{3,100}$")
_DICE = re.compile(r"(?<!\w)([0-9]{0,2})d([0-9]{1,2})\b")

Sizes = tuple[int, ...]


class Replies:
    """Joins each message of a bot to the one that it answers. It is given a thread's messages in their order."""

    def __init__(self, cast: Cast) -> None:
        self.cast = cast
        self.answered: set[Message] = set()
        self.unfinished: Message | None = None
        """Whom the bot has begun to answer, in a message that had only their name."""

    def join(self, reply: Message, earlier: Sequence[Message]) -> bool:
        """False if it could answer either of two people. It then stays apart, and the GM says whose it is."""
        said = _without_headings(reply)
        begun = None if _MENTION.search(said) else self.unfinished
        likeliest = [begun] if begun else self._askers(said, earlier[-_FURTHEST_BACK:])
        if len({each.sender for each in likeliest}) > 1:
            return False
        likeliest[-1].add(reply)
        self.answered.add(likeliest[-1])
        is_only_their_name = not re.search(r"\w", said.casefold().replace(f"@{likeliest[-1].sender}", ""))
        self.unfinished = likeliest[-1] if is_only_their_name and "@" in said else None
        return True

    def _askers(self, said: str, recent: Sequence[Message]) -> Sequence[Message]:
        """Those that asked for its dice, and the last of whoever it names. Without either, the one above it."""
        rolled = _sizes(said)
        opening = found[1] if (found := _OPENING.match(said)) else ""
        asking = [each for each in recent if each not in self.answered and _asks_for(each, rolled)]
        is_a_label = any(line.plain.endswith(f" {opening}") for each in asking for line in each.lines[-_LAST_LINES:])
        addressed = _addressed(" ".join(_MENTION.findall(said)), "" if is_a_label else opening, recent, self.cast)
        if addressed or asking:
            return [each for each in asking if each in addressed] or [*addressed[-1:], *asking]
        # Some bots roll any dice that they see, with no command.
        listing = [each for each in recent if each not in self.answered and _lists(each, rolled)]
        return recent[-1:] if recent[-1] in listing else [*listing, recent[-1]]


def is_only_a_request(message: Message) -> bool:
    """Up to the bot's answer, it has no words but those for the bot."""
    return bool(_REQUEST.match(_without_headings(message).lstrip()))


def _without_headings(message: Message) -> str:
    return "\n".join(line.plain[message.headings.get(at, 0) :] for at, line in enumerate(message.lines))


def _addressed(mentions: str, opening: str, recent: Sequence[Message], cast: Cast) -> list[Message]:
    """By their sender's name, or else by their hero's."""
    named = [each.sender for each in recent if each.sender and _is_named(each.sender, mentions, opening)]
    if sender := max(named, key=len, default=""):  # Sam Lee, and not Sam
        return [each for each in recent if each.sender == sender]
    hero, end = cast.starting(opening) or (None, 0)
    hero = cast.named_in(mentions) or (hero if end == len(opening) else None)
    return [each for each in recent if hero and each.author == hero]


def _is_named(sender: str, mentions: str, opening: str) -> bool:
    is_mentioned = mentions.casefold().startswith(sender) and not mentions[len(sender) :][:1].isalnum()
    return is_mentioned or opening.casefold() == sender


def _asks_for(message: Message, rolled: Sizes) -> bool:
    return any(rolled in _answers_to(line.plain, _REQUEST) for line in message.lines[-_LAST_LINES:])


def _lists(message: Message, rolled: Sizes) -> bool:
    return any(rolled in _answers_to(line.plain, _ENDS_IN_DICE) for line in message.lines[-_LAST_LINES:])


@lru_cache(2 * _FURTHEST_BACK * _LAST_LINES)
def _answers_to(line: str, request: re.Pattern[str]) -> tuple[Sizes, ...]:
    """The dice that a bot would name: those that the line asks for, once or twice over."""
    asked = _sizes("".join(request.findall(line)))
    return (asked, tuple(sorted(asked * 2))) if asked else ()


def _sizes(text: str) -> Sizes:
    return tuple(sorted(int(size) for count, size in _DICE.findall(text) for _ in range(int(count or 1))))
