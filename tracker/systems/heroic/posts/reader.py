"""Reads a paste of one post or of a whole thread, and skips the posts that are already in."""

from collections import Counter
from collections.abc import Iterator
from itertools import pairwise, takewhile

from events.base import Id
from events.refusal import Refusal
from tracker import limits, text
from tracker.fight.posts import LEAVE_OUT, Reading
from tracker.language.matching import pick
from tracker.language.questions import Asker
from tracker.language.verbs import describe
from tracker.language.words import quote, split
from tracker.prose import brief, when
from tracker.systems.heroic.posting import PostPool
from tracker.systems.heroic.posts import post, quotes, stored, talk, thread
from tracker.systems.heroic.posts.afterthoughts import Earlier
from tracker.systems.heroic.posts.authors import Authors
from tracker.systems.heroic.posts.listing import sizes_of
from tracker.systems.heroic.posts.names import Names
from tracker.systems.heroic.posts.stored import ALREADY_IN
from tracker.systems.heroic.posts.thread import Message
from tracker.systems.heroic.posts.tokens import LeftOut, Token, Words
from tracker.systems.heroic.state import HeroicFight, Post, fingerprints

_NO_DICE, _LEFT_OUT = "it has no dice", "you left it out"
_ADDS = "it adds to their post"


class _Paste:
    def __init__(self, fight: HeroicFight, asker: Asker, typed: str) -> None:
        self.fight, self.asker, self.names = fight, asker, Names(fight)
        self.is_alone, self.follows_a_post = True, False
        posts = filter(None, map(fight.post_by, fight.combatants))
        self.posted = {each.who: Earlier([face for _, face in each.dice], each.total or None) for each in posts}
        """Of each who has posted, before this paste or in it."""
        self.authors = Authors(fight, self.names.cast, self._words)
        words = list(split(typed))
        placed = [word for word in words if not word.key and word.text.casefold() not in describe(PostPool).flags][:2]
        named = {each.name: each.id for each in fight.combatants.values()}
        self.poster = pick(placed[0].text, named, "combatant") if placed else None
        self.targets = placed[1].raw if placed[1:] else ""
        self.options = " ".join(when(word.key, f"{word.key}=") + word.raw for word in words if word not in placed)

    def _words(self, message: Message, author: Id | None = None) -> Words:
        plain, noise = message.text_and_noise()
        limits.within(len(plain), limits.LINE, "characters in a post")
        lexicon = self.names.combatants if author is None else self.names.for_poster(author)
        return Words(plain, self.asker, lexicon, noise, LEAVE_OUT)

    def _skipped(self, message: Message, why: str, words: Words | None = None) -> Reading:
        author = self.fight[message.author].name if message.author else ""
        plain, marks = message.text_and_noise()[0], words.marks() if words else ()
        return Reading(message.pasted, plain, marks, author, shown=why, brief=message.in_brief)

    def _own_words(self, message: Message) -> Words:
        return self._words(message, message.author)

    def _has_play(self, message: Message) -> bool:
        """Otherwise it is table talk."""
        words = self._own_words(message)
        if not message.author or message.is_the_gms:
            return talk.may_be_anyones(words, follows_a_post=self.follows_a_post and not message.is_the_gms)
        return talk.may_be_a_post(words) or (message.author in self.posted and talk.may_change_a_post(words))

    def read(self, messages: list[Message]) -> Iterator[Reading]:
        messages = list(self._with_offers_joined(messages))
        is_alone = self.is_alone = len(messages) == 1
        if self.poster is not None and not is_alone:
            raise Refusal(f"That is {len(messages)} posts, so it takes no names. Paste one alone to say whose it is.")
        skipped = {} if is_alone else stored.reasons_to_skip(self.fight, self.names.cast, messages)
        messages = list(self._with_runs_joined(messages, skipped))
        messages[0].author = self.poster or messages[0].author
        self.authors.find([each for each in messages if id(each) not in skipped])
        self.follows_a_post = bool(self.posted) and ALREADY_IN not in skipped.values()
        for number, (message, why) in enumerate(self._one_for_each(messages, skipped)):
            self.asker.about = number
            message.author = message.author or self.authors.by_sender(message)  # The GM may have said since.
            is_talk = not (is_alone or why or self._has_play(message)) or _is_the_gms_question(message)
            yield self._skipped(message, why or _NO_DICE) if why or is_talk else self._read_one(message)
            self.follows_a_post |= why == ALREADY_IN or not (why or is_talk)

    def _with_offers_joined(self, messages: list[Message]) -> Iterator[Message]:
        """The Watcher's "Spend a PP to react?" goes with its answer, which may be only "yes"."""
        offer = None
        for message, following in pairwise([*messages, Message()]):
            is_an_offer = _is_the_gms_question(message) and talk.ABOUT_SPENDING.search(message.body)
            if is_an_offer and following.author and not talk.ABOUT_SPENDING.search(following.body):
                offer = message
            elif offer:
                offer.author, offer.is_the_gms = message.author, False
                offer.add(message)
                yield offer
                offer = None
            else:
                yield message

    def _with_runs_joined(self, messages: list[Message], skipped: dict[int, str]) -> Iterator[Message]:
        """In a chat, one message may say who acts and the next give the roll. Together they show whose they are."""
        run = messages[0]
        for message in messages[1:]:
            is_open = not (run.author or message.author or run.is_the_gms or skipped.keys() & {id(run), id(message)})
            is_same_sender = is_open and run.sender and run.sender == message.sender
            if is_same_sender and (not run.has_dice or talk.is_the_next_step(self._words(run), self._words(message))):
                run.add(message)
            else:
                yield run
                run = message
        yield run

    def _one_for_each(self, messages: list[Message], skipped: dict[int, str]) -> Iterator[tuple[Message, str]]:
        """Someone's messages make one post, but for their afterthoughts and table talk."""
        by_author: dict[Id, list[Message]] = {}
        for message in messages:
            if message.author and id(message) not in skipped:
                by_author.setdefault(message.author, []).append(message)
        posts = {id(own[0]): own for own in map(self._of_one_post, by_author.values())}
        joined = {id(each) for own in posts.values() for each in own[1:]}
        for number, message in enumerate(each for each in messages if id(each) not in joined):
            self.asker.about = number
            own = posts.get(id(message), [])
            yield self._joined(own) if own[1:] else (message, skipped.get(id(message), ""))

    def _of_one_post(self, own: list[Message]) -> list[Message]:
        """All up to their last roll, and what may be more of it."""
        rolls = [at for at, each in enumerate(own, 1) if talk.has_a_roll(self._own_words(each))] if own[1:] else []
        if not rolls:
            return own
        names_a_foe = any(token.value != own[0].author for each in own[: rolls[-1]] for token in self._named_in(each))
        later = ((each, self._own_words(each)) for each in own[rolls[-1] :])
        more = [(each, words) for each, words in later if talk.may_be_more_of_a_post(words)]
        return [
            *own[: rolls[-1]],
            *(each for each, words in more if not (names_a_foe and talk.is_an_afterthought(words))),
        ]

    def _named_in(self, message: Message) -> list[Token]:
        return self._own_words(message).unsettled("C")

    def _joined(self, own: list[Message]) -> tuple[Message, str]:
        """If two of them have a roll, the GM says which is this round's."""
        rolls = [message for message in own if talk.has_a_roll(self._own_words(message))]
        said = list(map(self._own_words, rolls))
        whole = Message(own[0].author, sender=own[0].sender)
        are_steps = all(map(talk.is_the_next_step, said, said[1:]))
        if not (are_steps or all(talk.corrects_a_roll(words, whole.author) for words in said[1:])):
            options = {f"{at}: {brief(each.body, 60)}": each for at, each in reversed(list(enumerate(rolls, 1)))}
            question = f"{self.fight[own[0].author or 0].name} has {len(rolls)} posts with dice. Which is this round's?"
            answer = self.asker.ask(question, *list(options)[:7], "read them as one", LEAVE_OUT)
            if answer == LEAVE_OUT:
                return own[0], _LEFT_OUT
            own = _around(options[answer], own, rolls) if answer in options else own
        for message in own:
            whole.add(message)
        return whole, ""

    def _read_one(self, message: Message) -> Reading:
        words = None
        try:
            message.quotes = quotes.ask_where_they_end(words := self._words(message))
            if message.quotes and not self._has_play(message):
                return self._skipped(message, _NO_DICE)
            if message.quotes and not (message.headings or self.poster):
                message.author = self.authors.weigh(message)
            message.author = message.author or self.authors.ask(message)
            self.authors.note(message)
            words = self._words(message, message.author)
            if self._is_stored(message, words):
                return self._skipped(message, ALREADY_IN)
            return self._reading(message, words, message.author)
        except LeftOut:
            return self._skipped(message, _LEFT_OUT, words)
        except Refusal as refusal:
            self.asker.ask(str(refusal), LEAVE_OUT)
            return self._skipped(message, "it cannot be used", words)

    def _is_stored(self, message: Message, words: Words) -> bool:
        """For a post that is pasted alone, and may be the same words as in an earlier round."""
        lines = Counter(fingerprints(message.body))
        current = self.fight.post_by(message.author or 0)
        if current and current.declared.text:
            return bool(lines) and lines <= Counter(fingerprints(current.declared.text))
        if not (self.is_alone and lines and lines <= stored.lines(self.fight, self.names.cast)):
            return False
        return words.ask([], "The same words were posted before. Is it a new post?", "yes", "no") == "no"

    def _reading(self, message: Message, words: Words, who: Id) -> Reading:
        name, current = self.fight[who].name, self.fight.post_by(who)
        if talk.PASSES.search(words.text) and not (current or words.unsettled("DNLPA")):
            if self.fight.round > 1 and not self.is_alone:  # A pass is not kept, so it may be an old one.
                words.ask([], f"{name} passes. Is that for this round?", "yes")
            return Reading(message.pasted, words.as_shown, words.marks(), name, f"skip {quote(name)}", "they pass")
        found = post.read(words, self.fight, who, self.posted.get(who), has_a_target=bool(self.targets))
        reading = Reading(message.pasted, words.as_shown, words.marks(), name)
        if isinstance(found, post.Afterthought):
            keeper = f"ooc {quote(name)}"
            *before, line = found.commands or [keeper]
            return reading._replace(line=line, shown=_ADDS, before=before, keeper=when(found.commands, keeper))
        self.posted[who] = Earlier(found.roll.faces, found.roll.total)
        if current and _is_the_same(current, found):
            return self._skipped(message, ALREADY_IN)
        if current:
            words.ask([], f"{name} has posted already. Does this take its place?", "yes")
        verb = "correct" if current else "post"
        parts = (verb, quote(name), self.targets or found.targets, found.options, self.options)
        line = " ".join(filter(None, parts))
        return reading._replace(line=line, shown=found.shown, brief=found.brief, before=found.before)


def _is_the_gms_question(message: Message) -> bool:
    return message.is_the_gms and not message.author and message.body.endswith("?") and not message.has_dice


def _around(chosen: Message, own: list[Message], rolls: list[Message]) -> list[Message]:
    """With what they said after it, up to their next roll."""
    later = own[next(at for at, each in enumerate(own) if each is chosen) + 1 :]
    return [chosen, *takewhile(lambda each: all(each is not roll for roll in rolls), later)]


def _is_the_same(current: Post, found: post.Post) -> bool:
    """As the post that the GM has typed for them."""
    roll, effects = found.roll, tuple(effect.size for effect in found.roll.effects)
    if current.declared.text:
        return False
    if roll.faces:
        return sorted(roll.dice) == sorted(current.dice)
    if roll.total is not None:
        return (roll.total, effects) == (current.total, current.effects)
    return sorted(sizes_of(roll.pool)) == sorted(current.declared.pool)


def read(fight: HeroicFight, pasted: str, asker: Asker, typed: str = "") -> list[Reading]:
    limits.within(len(pasted), limits.THREAD, "characters in a thread")
    limits.within(max(map(len, pasted.split("\n"))), limits.LINE, "characters in a post")
    paste = _Paste(fight, asker, typed)
    messages = thread.messages(text.clean(pasted), paste.names.cast)
    if not messages:
        raise Refusal("The paste is empty.")
    return list(paste.read(messages))
