"""Reads a paste of one post or of a whole thread, and skips the posts that are already in."""

import re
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
from tracker.systems.heroic.posts import post, poster, quotes, rewording, second_thoughts, stored, thread
from tracker.systems.heroic.posts.afterthoughts import Earlier
from tracker.systems.heroic.posts.listing import sizes_of
from tracker.systems.heroic.posts.names import Names
from tracker.systems.heroic.posts.stored import ALREADY_IN
from tracker.systems.heroic.posts.thread import Message
from tracker.systems.heroic.posts.tokens import LeftOut, Words, any_of
from tracker.systems.heroic.state import HeroicFight, Post, fingerprints

_NO_DICE, _LEFT_OUT = "it has no dice", "you left it out"
_ADDS = "it adds to their post"
_MOST_SHEETS_TRIED = 12
_ASKS_FOR_PLAY = re.compile(
    r"(?i)\breact|roll for me|\bdefen[^.\n]*(?:\. )?[0-9]|[0-9] (?:on|for|to|in) (?:defen|hit|beat)"
)
_MAY_SPEND = re.compile(r"(?i)\b(?:pay|spend|buy)(?:ing)?\b|\b(?:bill|charge) me\b|" + any_of("agreeing"))
_TAKES_BACK = re.compile(f"(?i){any_of('taking_back')}|instead")
_ABOUT_SPENDING = re.compile(r"(?i)\b(?:pps?|plot points?|pay|spend|react)\b")
_PASSES = re.compile(
    r"(?i)\b(?:pass(?:ing|es)?|skip(?:ping|s)?|sit(?:ting|s)? out) (?:this|the|my) (?:round|turn)\b"
    r"|\bsit(?:ting|s)? this (?:round|one) out\b|\bskip me\b"
)


class _Paste:
    def __init__(self, fight: HeroicFight, asker: Asker, typed: str) -> None:
        self.fight, self.asker, self.names = fight, asker, Names(fight)
        self.is_alone = True
        posts = filter(None, map(fight.post_by, fight.combatants))
        self.posted = {each.who: Earlier([face for _, face in each.dice], each.total or None) for each in posts}
        """Of each who has posted, before this paste or in it."""
        self.heroes: dict[str, Id] = {}
        """Whom each sender plays."""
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

    def _has_play(self, message: Message) -> bool:
        """Otherwise it is table talk."""
        words = self._words(message, message.author)
        if message.is_the_gms and not message.author:
            rewording.pass_over_the_doom_pool(words)
        return bool(
            re.search("[DLP]|[TR][wo:=]*N|N[TE]|NoC|N[,+]N|A[,+&/]+A", words.code)
            or _names_a_pool(words)
            or _ASKS_FOR_PLAY.search(words.text)
            or _PASSES.search(words.text)
            or (message.author and _MAY_SPEND.search(words.text))
            or (message.author in self.posted and _may_change_a_post(words))
        )

    def _is_the_gms_question(self, message: Message) -> bool:
        return message.is_the_gms and not message.author and message.body.endswith("?") and not message.has_dice

    def _has_a_roll(self, message: Message) -> bool:
        words = self._words(message, message.author)
        return bool(re.search("D|T[wo:=]*N|A[,+&/]+A", words.code)) or _names_a_pool(words)

    def _is_the_next_step(self, earlier: Message, later: Message) -> bool:
        """In a chat, a player gives a pool, it is rolled in one go or die by die, and they say what they take."""
        rolled, taken = (self._words(each, each.author) for each in (earlier, later))
        names_an_effect = re.search("(?<![BN)])E", rolled.code)
        ends_in_faces = re.fullmatch(r"[^NT]*D[^DTN]*N(?:[,&+]?N)*[^DTN]*", rolled.code)
        names_a_total = rolled.unsettled("TN") and len(rolled.unsettled("N")) < 3 and not ends_in_faces
        rolls_afresh = rolled.unsettled("N") and re.search("[wo]C.*D.*N,N", taken.code)  # With a foe and faces.
        is_another_pool = rolls_afresh or len(taken.unsettled("D")) > 2 or len(taken.unsettled("A")) > 1
        if names_a_total and not names_an_effect and re.fullmatch("[^NDA]*E[:=]?D[^NDAC]*", taken.code):
            return True  # The total, and then its effect die.
        return bool(taken.unsettled("NE")) and not (names_an_effect or names_a_total or is_another_pool)

    def _corrects(self, message: Message) -> bool:
        """A post for a new round would name a foe, or a pool."""
        words = self._words(message, message.author)
        names_another = any(token.value != message.author for token in words.unsettled("C"))
        return bool(second_thoughts.CUE.search(words.text)) and not names_another and len(words.unsettled("DA")) < 3

    def read(self, messages: list[Message]) -> Iterator[Reading]:
        messages = list(self._with_offers_joined(messages))
        is_alone = self.is_alone = len(messages) == 1
        if self.poster is not None and not is_alone:
            raise Refusal(f"That is {len(messages)} posts, so it takes no names. Paste one alone to say whose it is.")
        skipped = {} if is_alone else stored.reasons_to_skip(self.fight, self.names.cast, messages)
        for previous, message in pairwise([Message(), *messages]):
            if previous.author and self.fight[previous.author].npc and not message.headings:
                first = self.names.cast.starting(message.lines[0].plain)  # The Watcher may list NPCs, one to a line.
                message.is_the_gms = bool(first and self.fight[first[0]].npc)
            if id(message) not in skipped:
                message.author = self.poster or message.author or self._guess_author(message)
            if message.is_the_gms and previous.is_the_gms and not self._words(message).unsettled("C"):
                message.author = message.author or previous.author  # They go on, after a bot has rolled for them.
        self.heroes = stored.heroes_by_sender(self.fight, self.names.cast, messages)
        for message in messages:
            message.author = message.author or self._senders_hero(message)
        for number, (message, why) in enumerate(self._one_for_each(messages, skipped)):
            self.asker.about = number
            is_talk = not (is_alone or why or self._has_play(message)) or self._is_the_gms_question(message)
            yield self._skipped(message, why or _NO_DICE) if why or is_talk else self._read_one(message)

    def _with_offers_joined(self, messages: list[Message]) -> Iterator[Message]:
        """The Watcher's "Spend a PP to react?" goes with its answer, which may be only "yes"."""
        offer = None
        for message, following in pairwise([*messages, Message()]):
            is_an_offer = self._is_the_gms_question(message) and _ABOUT_SPENDING.search(message.body)
            if is_an_offer and following.author and not _ABOUT_SPENDING.search(following.body):
                offer = message
            elif offer:
                offer.author, offer.is_the_gms = message.author, False
                offer.add(message)
                yield offer
                offer = None
            else:
                yield message

    def _senders_hero(self, message: Message) -> Id | None:
        """A player may roll for a friend, so not if it has a roll and names another hero."""
        if not (hero := self.heroes.get(message.sender) or self._hero_in_the_subject(message)):
            return None
        named = {token.value for token in self._words(message).unsettled("C") if not token.is_spoken}
        names_another = any(who != hero and not self.fight[who].npc for who in named)
        return None if names_another and self._has_a_roll(message) else hero

    def _hero_in_the_subject(self, message: Message) -> Id | None:
        """Of a mail that answers none."""
        subject = re.search(r"(?im)^subject: (?!(?:re|fwd?):)(.*)", message.pasted)
        who = self.names.cast.named_in(subject[1]) if subject else None
        return who if who and not self.fight[who].npc else None

    def _guess_author(self, message: Message) -> Id | None:
        words = self._words(message)
        named = list(dict.fromkeys(token.value for token in words.unsettled("C")))
        heroes = [each.id for each in self.fight.standing if not (each.npc or message.is_the_gms)]
        for tried in (named, heroes):  # Most posts name their poster, and each sheet costs a reading.
            sheets = [who for who in tried if self.fight[who].abilities][:_MOST_SHEETS_TRIED]
            as_read_for = {who: self._words(message, who) for who in sheets}
            if author := poster.weigh(words, self.fight, as_read_for, is_the_gms=message.is_the_gms):
                return author
        return None

    def _one_for_each(self, messages: list[Message], skipped: dict[int, str]) -> Iterator[tuple[Message, str]]:
        """Someone's messages make one post. If two of them have a roll, the GM says which is this round's."""
        by_author: dict[Id, list[Message]] = {}
        for message in messages:
            if message.author and id(message) not in skipped:
                by_author.setdefault(message.author, []).append(message)
        number = 0
        for message in messages:
            own = by_author.get(message.author or 0, []) if id(message) not in skipped else []
            if own and message is not own[0]:
                continue
            self.asker.about = number
            number += 1
            yield self._joined(own) if len(own) > 1 else (message, skipped.get(id(message), ""))

    def _joined(self, own: list[Message]) -> tuple[Message, str]:
        rolls = [message for message in own if self._has_a_roll(message)]
        whole = Message(own[0].author)
        if not (all(map(self._is_the_next_step, rolls, rolls[1:])) or all(map(self._corrects, rolls[1:]))):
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
                message.author = self._guess_author(message)
            message.author = message.author or self._senders_hero(message) or self._ask_who(self._words(message))
            if message.sender and not self.fight[message.author].npc:
                self.heroes.setdefault(message.sender, message.author)
            words = self._words(message, message.author)
            if self._is_stored(message, words):
                return self._skipped(message, ALREADY_IN)
            return self._reading(message, words, message.author)
        except LeftOut:
            return self._skipped(message, _LEFT_OUT, words)
        except Refusal as refusal:
            self.asker.ask(str(refusal), LEAVE_OUT)
            return self._skipped(message, "it cannot be used", words)

    def _ask_who(self, words: Words) -> Id:
        named = [token.value for token in words.unsettled("C")]
        waiting = [each.id for each in self.fight.standing if not self.fight.post_by(each.id)]
        heroes_first = sorted(waiting, key=lambda who: bool(self.fight[who].npc))
        options = {self.fight[who].name: who for who in (*named, *heroes_first)}
        if not options:
            raise Refusal("It names nobody in this fight.")
        return options[words.ask([], "Whose post is it?", *options)]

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
        if _PASSES.search(words.text) and not (current or words.unsettled("DNLPA")):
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


def _names_a_pool(words: Words) -> bool:
    """By its traits, which may each have a line or a sentence."""
    return len({token.value[0] for token in words.unsettled("A")}) > 2


def _may_change_a_post(words: Words) -> bool:
    """As in "that is emotional stress", or "wait, switch that to Brute"."""
    return bool(words.unsettled("SJWX") or (words.unsettled("C") and _TAKES_BACK.search(words.text)))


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
