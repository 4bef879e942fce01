"""Reads a paste of one post or of a whole thread, and skips the posts that are already in."""

from collections.abc import Iterator
from dataclasses import replace

from events.base import Id
from events.refusal import Refusal
from tracker import limits, text
from tracker.engine.decider import Deciding
from tracker.engine.dice import no_dice
from tracker.fight.posts import AND_THEN, LEAVE_OUT, Reading
from tracker.fight.system import system_of
from tracker.fight.verbs.turns import Next
from tracker.language.matching import pick
from tracker.language.questions import Asker
from tracker.language.verbs import describe
from tracker.language.words import quote, split
from tracker.prose import brief, listed, when
from tracker.systems.heroic.posting import PostPool
from tracker.systems.heroic.posts import joining, margins, post, quotes, signatures, stored, talk, thread
from tracker.systems.heroic.posts.afterthoughts import Earlier
from tracker.systems.heroic.posts.authors import Authors
from tracker.systems.heroic.posts.listing import sizes_of
from tracker.systems.heroic.posts.message import Message
from tracker.systems.heroic.posts.names import Names
from tracker.systems.heroic.posts.stored import ALREADY_IN
from tracker.systems.heroic.posts.tokens import LeftOut, Words
from tracker.systems.heroic.state import HeroicFight, Post

_NO_DICE, _LEFT_OUT = "it has no dice", "you left it out"
_IS_REPEATED = "The same words were posted before. Is it a new post?"
_MAY_BE_OLD = "It stands beside an earlier round's post. Is it for this round?"
_ADDS = "it adds to their post"


class _Paste:
    def __init__(self, fight: HeroicFight, asker: Asker, typed: str) -> None:
        self.fight, self.asker, self.names = fight, asker, Names(fight)
        self.is_alone, self.follows_a_post = True, False
        posts = filter(None, map(fight.post_by, fight.combatants))
        self.posted = {each.who: Earlier.of(each) for each in posts}
        """Of each who has posted, before this paste or in it."""
        self.latest = stored.latest(fight, self.names.cast)
        self.authors = Authors(fight, self.names.cast, self.latest, self._words)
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
        return Reading(
            message.pasted,
            plain,
            marks,
            author,
            shown=why,
            brief=message.in_brief,
            keeper=when(author, _keeper(author)),
        )

    def _own_words(self, message: Message) -> Words:
        return self._words(message, message.author)

    def _has_play(self, message: Message) -> bool:
        """Otherwise it is table talk."""
        words = self._own_words(message)
        if not message.author or message.is_the_gms:
            return talk.may_be_anyones(words, follows_a_post=self.follows_a_post, is_the_gms=message.is_the_gms)
        return talk.may_be_a_post(words) or (message.author in self.posted and talk.may_change_a_post(words))

    def read(self, messages: list[Message], first_number: int) -> Iterator[Reading]:
        signatures.mark(messages, list(self.latest.values()), self._own_words)
        messages = list(joining.offers_with_answers(messages, self.names.cast))
        self.is_alone = len(messages) == 1
        if self.poster is not None and not self.is_alone:
            raise Refusal(f"That is {len(messages)} posts, so it takes no names. Paste one alone to say whose it is.")
        messages[0].author = self.poster or messages[0].author
        if not self.is_alone:
            stored.mark_what_is_in(self.fight, self.names.cast, messages)
        messages = list(joining.runs(messages, self._own_words))
        self.authors.find([each for each in messages if not (each.why_skipped or self.poster)])
        for message in messages:
            message.may_be_old = message.may_be_old and not message.why_skipped and self._changes_a_post(message)
        self.follows_a_post = bool(self.posted) and all(each.why_skipped != ALREADY_IN for each in messages)
        for number, own in enumerate(joining.in_order(joining.posts(messages, self._own_words)), first_number):
            self.asker.about = number
            reading = self._read_or_skip(self._as_one(own))
            self.follows_a_post |= bool(reading.line) or reading.shown == ALREADY_IN
            yield reading

    def _changes_a_post(self, message: Message) -> bool:
        """It is more than the story of their next roll."""
        words = self._own_words(message)
        return talk.may_be_a_post(words) or (talk.may_change_a_post(words) and talk.takes_something_back(words))

    def _as_one(self, own: list[Message]) -> Message:
        """If two of someone's messages have a roll, the GM says which is this round's."""
        if rolls := joining.rival_rolls(own, self._own_words) if own[1:] else []:
            options = {f"{at}: {brief(each.body, 60)}": each for at, each in reversed(list(enumerate(rolls, 1)))}
            question = f"{self.fight[own[0].author or 0].name} has {len(rolls)} posts with dice. Which is this round's?"
            answer = self.asker.ask(question, *list(options)[:7], "read them as one", LEAVE_OUT)
            if answer == LEAVE_OUT:
                return replace(own[0], why_skipped=_LEFT_OUT)
            own = joining.around(options[answer], own, rolls) if answer in options else own
        return joining.as_one(own)

    def _read_or_skip(self, message: Message) -> Reading:
        if message.why_skipped:
            return self._skipped(message, message.why_skipped)
        message.author = message.author or self.authors.by_sender(message)  # The GM may have said since.
        if not (self.is_alone or self._has_play(message)) or joining.is_the_gms_question(message):
            return self._skipped(message, _NO_DICE)
        return self._read_one(message)

    def _read_one(self, message: Message) -> Reading:
        words = None
        try:
            if self.is_alone and (quoted := margins.forwarded(message, self._own_words)):
                message = replace(quoted, author=self.poster or self.authors.weigh(quoted), sender="")
            words = self._words(message)
            message.quotes = self.authors.short_quote(message) or quotes.ask_where_they_end(words)
            if message.quotes and not self._has_play(message):
                return self._skipped(message, _NO_DICE)
            if message.quotes and not (message.headings or self.poster):
                message.author = self.authors.weigh(message)
            author = message.author = message.author or self.authors.ask(message)
            self.authors.note(message)
            message = margins.with_what_is_theirs(message, self.names.cast, self._own_words)
            words = self._words(message, author)
            if why := self._why_it_is_not_new(message, words):
                return self._skipped(message, why)
            return self._reading(message, words, author)
        except LeftOut:
            return self._skipped(message, _LEFT_OUT, words)
        except Refusal as refusal:
            self.asker.ask(str(refusal), LEAVE_OUT)
            return self._skipped(message, "it cannot be used", words)

    def _why_it_is_not_new(self, message: Message, words: Words) -> str:
        """Alone in its paste, it has no place in a thread to go by."""
        lines = stored.Lines(self.fight, self.names.cast) if self.is_alone else None
        is_of_this_round = lines and stored.take(lines.of_this_round, message)
        if is_of_this_round and message.author in self.posted and (message.has_dice or talk.has_a_roll(words)):
            return ALREADY_IN
        if is_of_this_round or message.is_repeated or (lines and stored.take(lines.of_earlier_rounds, message)):
            return when(words.ask([], _IS_REPEATED, "yes", "no") == "no", ALREADY_IN)
        if message.may_be_old:
            return when(words.ask([], _MAY_BE_OLD, "yes", "no") == "no", stored.OLD)
        return ""

    def _reading(self, message: Message, words: Words, who: Id) -> Reading:
        name, current = self.fight[who].name, self.fight.post_by(who)
        if talk.PASSES.search(words.text) and not (current or words.unsettled("DNLPA")):
            if self.fight.round > 1 and not self.is_alone:  # A pass is not kept, so it may be an old one.
                words.ask([], f"{name} passes. Is that for this round?", "yes")
            return Reading(message.pasted, words.as_shown, words.marks(), name, f"skip {quote(name)}", "they pass")
        found = post.read(words, self.fight, who, self.posted.get(who), has_a_target=bool(self.targets))
        reading = Reading(message.pasted, words.as_shown, words.marks(), name)
        if isinstance(found, post.Afterthought):
            line = AND_THEN.join(found.commands) or _keeper(name)
            return reading._replace(line=line, shown=_ADDS, brief=f"adds to their post: {line}", keeper=_keeper(name))
        self.posted[who] = Earlier(found.roll.faces, found.roll.total, found.has_added_a_die)
        if current and _is_the_same(current, found):
            return self._skipped(message, ALREADY_IN)
        if current:
            words.ask([], f"{name} has posted already. Does this take its place?", "yes")
        verb = "correct" if current else "post"
        parts = (verb, quote(name), self.targets or found.targets, found.options, self.options)
        line = AND_THEN.join([*found.before, " ".join(filter(None, parts))])
        return reading._replace(line=line, shown=found.shown, brief=found.brief)


def _keeper(name: str) -> str:
    return f"ooc {quote(name)}"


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
    return (_for_the_next_round if fight.resolved else _for_this_round)(fight, pasted, asker, typed)


def _for_this_round(fight: HeroicFight, pasted: str, asker: Asker, typed: str, first_number: int = 0) -> list[Reading]:
    paste = _Paste(fight, asker, typed)
    messages = thread.messages(text.clean(pasted), paste.names.cast)
    if not messages:
        raise Refusal("The paste is empty.")
    return list(paste.read(messages, first_number))


def _for_the_next_round(fight: HeroicFight, pasted: str, asker: Asker, typed: str) -> list[Reading]:
    """The GM is asked first, since a post that comes after `resolve` may be a late one."""
    deciding = Deciding(system_of(fight), fight.copy(), no_dice)
    deciding.decide(Next())
    resolved, starts = f"round {fight.round} is resolved", f"starts round {fight.round + 1}"
    question = f"{resolved.capitalize()}. Is this paste for the next?"
    if offer := system_of(fight).referee.life_at_stake(fight):
        question += f" If so, {fight[offer.who].name} can no longer {offer.what}."
    if asker.ask(question, "yes", "no: leave it out") != "yes":
        return [Reading("", "the whole paste", shown=resolved)]
    opening = Reading("", "", poster="The Watcher", line="next", shown=starts, brief=starts)
    if asker.open:  # Until that is answered, the new posts are only shown.
        new = [each for each in _for_this_round(deciding.state, pasted, Asker(), typed) if each.line]
        posters = listed(dict.fromkeys(each.poster for each in new), most=6) or "nobody"
        return [opening._replace(text="\n".join(each.text for each in new), shown=f"{starts}, with posts by {posters}")]
    return [opening, *_for_this_round(deciding.state, pasted, asker, typed, first_number=1)]
