"""What the fight's stored posts say about a paste: which messages are in already, and who plays whom."""

import re
from collections import Counter
from collections.abc import Iterator

from events.base import Id
from tracker.systems.heroic.posts import thread
from tracker.systems.heroic.posts.thread import Cast, Message
from tracker.systems.heroic.state import HeroicFight, fingerprints

ALREADY_IN = "it is already in"


def lines(fight: HeroicFight, cast: Cast) -> Counter[int]:
    """Without those that this round's posts only quote, since the post that is quoted may be still to come."""
    stored = Counter(fight.pasted_lines)
    for posted in fight.posts.values():
        for message in thread.messages(posted.declared.text, cast):
            stored.subtract(fingerprints(message.quoted))
    return stored


def reasons_to_skip(fight: HeroicFight, cast: Cast, messages: list[Message]) -> dict[int, str]:
    """By each message's `id`. A stored line accounts for one in the paste, so the same words can be posted again."""
    stored, skipped, bodies = lines(fight, cast), {}, set()
    for message in messages:
        own = Counter(fingerprints(message.body))
        if own and own <= stored:
            stored.subtract(own)
            skipped[id(message)] = ALREADY_IN
        elif re.search(r"(?m)^\W*Receipt\b", message.body):
            skipped[id(message)] = "it is one of Roundbook's reports"
        elif (message.author, message.sender, message.body) in bodies:
            skipped[id(message)] = "it is in the paste twice"
        else:
            bodies.add((message.author, message.sender, message.body))
    return _old_talk(fight, messages, skipped) | skipped


def _old_talk(fight: HeroicFight, messages: list[Message], skipped: dict[int, str]) -> dict[int, str]:
    """What has no dice, and comes before a post of an earlier round."""
    of_this_round = {line for post in fight.posts.values() for line in fingerprints(post.declared.text)}
    are_in = (at for at, each in enumerate(messages) if skipped.get(id(each)) == ALREADY_IN and each.has_dice)
    old = [at for at in are_in if not of_this_round.issuperset(fingerprints(messages[at].body))]
    return {id(each): "it is of an earlier round" for each in messages[: max(old, default=0)] if not each.has_dice}


def senders(fight: HeroicFight, cast: Cast) -> Iterator[tuple[str, Id]]:
    """Who sent each hero's latest post, where it was pasted with its heading."""
    for who, posted in fight.usual.items():
        is_a_hero = who in fight.combatants and not fight[who].npc
        messages = thread.messages(posted.text, cast) if is_a_hero else []
        yield from ((message.sender, who) for message in messages[:1] if message.sender)
