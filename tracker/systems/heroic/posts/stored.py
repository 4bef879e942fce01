"""What the fight's stored posts say about a paste: which messages are in already, and who plays whom."""

import re
from collections import Counter

from events.base import Id
from tracker.systems.heroic.posts import thread
from tracker.systems.heroic.posts.message import Cast, Message
from tracker.systems.heroic.state import HeroicFight, fingerprints

ALREADY_IN = "it is already in"
OLD = "it is of an earlier round"


class Lines:
    """The lines of earlier pastes. Each accounts for one in this paste, so the same words can be posted again."""

    def __init__(self, fight: HeroicFight, cast: Cast) -> None:
        self.of_this_round = Counter(fight.pasted_this_round)
        self.of_earlier_rounds = Counter(fight.pasted_lines) - self.of_this_round
        for posted in fight.posts.values():  # A post that one of these only quotes may be still to come.
            for message in thread.messages(posted.declared.text, cast):
                self.of_this_round.subtract(fingerprints(message.quoted))


def take(stored: Counter[int], message: Message) -> bool:
    """Whether all of its own lines are among those. If so, they are taken out."""
    own = Counter(fingerprints(message.body)) - Counter(fingerprints(message.quoted))
    is_there = bool(own) and all(stored[line] >= count for line, count in own.items())
    stored.subtract(own if is_there else ())
    return is_there


def mark_what_is_in(fight: HeroicFight, cast: Cast, messages: list[Message]) -> None:
    """Says why each is skipped, if it is, and which may be of an earlier round."""
    stored, old, bodies = Lines(fight, cast), [], set()
    have_rolled: set[Id | str] = set()
    for message in messages:
        speaker = message.author or message.sender
        can_be_old = message.has_dice or speaker not in have_rolled  # "I'll pay" may follow each round's roll.
        if can_be_old and take(stored.of_earlier_rounds, message):
            message.why_skipped = ALREADY_IN
            old.append(message)
            have_rolled.discard(speaker)
            continue
        if take(stored.of_this_round, message):
            message.why_skipped = ALREADY_IN
        elif re.search(r"(?m)^\W*Receipt\b", message.body):
            message.why_skipped = "it is one of Roundbook's reports"
        elif (speaker, message.body) in bodies:
            message.why_skipped = "it is in the paste twice"
        bodies.add((speaker, message.body))
        have_rolled |= {speaker} if message.has_dice else set()
    known = [each for each in messages if each.why_skipped == ALREADY_IN]
    if not any(each.has_dice for each in known):  # Anyone may say "I'll pay", so that alone proves nothing.
        for message in known:
            message.why_skipped, message.is_repeated = "", True
    _mark_by_place(messages, {each for each in old if each.has_dice})


def _mark_by_place(messages: list[Message], old_posts: set[Message]) -> None:
    """Talk before an old post is old. A roll has to be before two, since one may be new and in the same words."""
    to_come = len(old_posts)
    last_rolled: dict[Id | str, Message] = {}
    for message in messages:
        speaker = message.author or message.sender
        to_come -= message in old_posts
        if to_come >= (2 if message.has_dice else 1):
            message.why_skipped = message.why_skipped or OLD
        follows_an_old_post = not message.has_dice and last_rolled.get(speaker) in old_posts
        message.may_be_old = bool(to_come or (speaker and follows_an_old_post))
        last_rolled |= {speaker: message} if message.has_dice else {}


def latest(fight: HeroicFight, cast: Cast) -> dict[Id, Message]:
    """Each combatant's latest post, where that was pasted."""
    posts = {who: thread.messages(posted.text, cast) for who, posted in fight.usual.items() if who in fight.combatants}
    return {who: messages[0] for who, messages in posts.items() if messages}
