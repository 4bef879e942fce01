"""Which of a thread's messages make one post."""

from collections.abc import Iterator
from itertools import pairwise, takewhile

from events.base import Id
from tracker.systems.heroic.posts import talk
from tracker.systems.heroic.posts.headings import HAS_DICE
from tracker.systems.heroic.posts.message import Cast, Message, Read

_MOST_WORDS_OF_A_CHOICE = 2
_MOST_OF_A_STORY = 3
"""Messages just before a roll, which may be its story even if they name nothing."""


def is_the_gms_question(message: Message) -> bool:
    return message.is_the_gms and not message.author and message.body.endswith("?") and not message.has_dice


def offers_with_answers(messages: list[Message], cast: Cast) -> Iterator[Message]:
    """The Watcher's "Spend a PP to react?" goes with its answer, which may be only "yes"."""
    offer = None
    for message, following in pairwise([*messages, Message()]):
        is_an_offer = is_the_gms_question(message) and talk.ABOUT_SPENDING.search(message.body)
        is_to_them = is_an_offer and following.author and cast.named_in(message.body) in (None, following.author)
        if is_to_them and not talk.ABOUT_SPENDING.search(following.body):
            offer = message
        elif offer:
            offer.author, offer.is_the_gms = message.author, False
            offer.add(message)
            yield offer
            offer = None
        else:
            yield message


def runs(messages: list[Message], read: Read) -> Iterator[Message]:
    """In a chat, one message may say who acts and the next give the roll. Together they show whose they are."""
    run = messages[:1]
    rollers = {each.sender for each in messages if len(HAS_DICE.findall(each.body)) > 2}
    for previous, message in pairwise(messages):
        is_open = not any(each.author or each.is_the_gms or each.why_skipped for each in (previous, message))
        is_theirs = is_open and message.sender and message.sender == previous.sender
        has_room = len(run) <= _MOST_OF_A_STORY and previous.may_be_old == message.may_be_old
        may_be_its_player = message.sender not in rollers and _takes_a_heros_roll(run, message, read)
        goes_on = has_room and (may_be_its_player or (is_theirs and _is_more_of(run, message, read)))
        if not goes_on:
            yield as_one(run)
        run = [*run, message] if goes_on else [message]
    yield as_one(run)


def _takes_a_heros_roll(run: list[Message], message: Message, read: Read) -> bool:
    """A virtual tabletop rolls under the hero's name. Then "15, effect d10" comes under the player's."""
    roll = run[-1]
    if not (roll.author and roll.has_dice and message.sender and message.has_dice) or message.author:
        return False
    if any(each.is_the_gms or each.why_skipped for each in (roll, message)):
        return False
    rolled, taken = read(roll), read(message)
    has_faces = len(rolled.unsettled("N")) > 2
    has_a_story = taken.unsettled("C") or len(taken.unsettled("w")) > _MOST_WORDS_OF_A_CHOICE
    return has_faces and not has_a_story and talk.is_the_next_step(rolled, taken)


def _is_more_of(run: list[Message], message: Message, read: Read) -> bool:
    return not any(each.has_dice for each in run) or talk.is_the_next_step(read(as_one(run)), read(message))


def as_one(messages: list[Message]) -> Message:
    first, *others = messages
    whole = Message(first.author, first.is_the_gms, sender=first.sender, may_be_old=first.may_be_old)
    for message in messages:
        whole.add(message)
    return whole if others else first


def posts(messages: list[Message], read: Read) -> list[list[Message]]:
    """Someone's messages make one post, in the place of the first. Their afterthoughts and table talk stay apart."""
    by_author: dict[Id, list[Message]] = {}
    for message in messages:
        if message.author and not (message.why_skipped or message.may_be_old):
            by_author.setdefault(message.author, []).append(message)
    groups = [_of_one_post(own, read) for own in by_author.values() if own[1:]]
    by_first = {group[0]: group for group in groups if group}
    joined = {each for group in groups for each in group[1:]}
    return [by_first.get(each, [each]) for each in messages if each not in joined]


def in_order(posts: list[list[Message]]) -> list[list[Message]]:
    """What may be old waits for the new rolls, which it may add to. What is said later still has the last word."""
    maybe_old = [own for own in posts if own[0].may_be_old]
    new = [own for own in posts if not own[0].may_be_old]
    rolls = [own for own in new if any(each.has_dice for each in own)]
    remarks = [own for own in new if not any(each.has_dice for each in own)]
    return [*rolls, *maybe_old, *remarks] if maybe_old else posts


def _of_one_post(own: list[Message], read: Read) -> list[Message]:
    said = {each: read(each) for each in own}
    rolls = [at for at, each in enumerate(own) if talk.has_a_roll(said[each])]
    if not rolls:
        return []
    story = set(own[max(0, rolls[0] - _MOST_OF_A_STORY) : rolls[-1]])
    up_to_the_roll = [each for each in own[: rolls[-1] + 1] if each in story or talk.may_be_more_of_a_post(said[each])]
    names_a_foe = any(name.value != each.author for each in up_to_the_roll for name in said[each].unsettled("C"))
    later = [each for each in own[rolls[-1] + 1 :] if talk.may_be_more_of_a_post(said[each])]
    return [*up_to_the_roll, *(each for each in later if not (names_a_foe and talk.is_an_afterthought(said[each])))]


def rival_rolls(own: list[Message], read: Read) -> list[Message]:
    """Those with a roll, if the later ones neither go on with the first nor correct it."""
    rolls = [message for message in own if talk.has_a_roll(read(message)) and not talk.only_hinders(read(message))]
    said = list(map(read, rolls))
    are_steps = all(map(talk.is_the_next_step, said, said[1:]))
    return [] if are_steps or all(talk.corrects_a_roll(words, own[0].author) for words in said[1:]) else rolls


def around(chosen: Message, own: list[Message], rolls: list[Message]) -> list[Message]:
    """With what they said after it, up to their next roll."""
    return [chosen, *takewhile(lambda each: each not in rolls, own[own.index(chosen) + 1 :])]
