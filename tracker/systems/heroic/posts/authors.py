"""Whose each message of a thread is, where its heading does not name a combatant."""

import re
from collections import defaultdict
from collections.abc import Callable, Mapping
from dataclasses import replace
from itertools import pairwise

from events.base import Id
from events.refusal import Refusal
from tracker.fight.posts import Mark
from tracker.systems.heroic.posts import bots, poster, quotes, talk
from tracker.systems.heroic.posts.grammar import ATTACKS
from tracker.systems.heroic.posts.message import Cast, Message
from tracker.systems.heroic.posts.thread import GM_IN_A_NAME
from tracker.systems.heroic.posts.tokens import Words, any_of
from tracker.systems.heroic.state import HeroicFight

_MOST_SHEETS_TRIED = 12
_SPEECH = re.compile('["\u201c][^"\u201d]*["\u201d]')
_DONE_TO_YOU = re.compile(r"(?i)\b(?:on|at|into|hits|attacks) you\b(?!')|\byou take (?:an? )?d[0-9]")
_STANDS_IN = re.compile(rf"{any_of('standing_in')} $")
_A_WORD_AMONG_TRAITS = "w[D(]|A[,+]w|w[,+]A"  # In tokens' kinds: an unknown word with a die, or listed with a trait
_SIGN_OFF = re.compile(r"(?:\w+, )?(?P<player>\w+) \((?P<hero>[^()]{1,60})\)")
_NEW_SUBJECT = re.compile(r"(?im)^subject: (?!(?:re|fwd?):)(.*)")


class Authors:
    def __init__(
        self, fight: HeroicFight, cast: Cast, latest: Mapping[Id, Message], words: Callable[[Message, Id | None], Words]
    ) -> None:
        """`latest` are the stored posts. `words` reads a message with one combatant's traits, or with none."""
        self.fight, self.cast, self.words = fight, cast, words
        self.played_by: dict[str, set[Id]] = defaultdict(set)
        """Those for whom each sender has posted."""
        self.maybe_for_a_friend: dict[Message, Id] = {}
        """For each such message, the hero whom its heading names."""
        for who, message in latest.items():
            if message.sender and not fight[who].npc:
                self.played_by[message.sender].add(who)

    def find(self, messages: list[Message]) -> None:
        """A roll says whose it is, and so whom its sender plays. That goes for their other messages too."""
        self._find_stand_ins(messages)
        for previous, message in pairwise([Message(), *messages]):
            if previous.author and self.fight[previous.author].npc and not message.headings:
                first = self.cast.starting(message.lines[0].plain)  # The Watcher may list NPCs, one to a line.
                message.is_the_gms = bool(first and self.fight[first[0]].npc)
            if self._is_only_spoken_to(message) or message in self.maybe_for_a_friend:
                message.author = None
                continue
            if not (message.author or message.sender) or message.has_dice:
                message.author = message.author or self.weigh(message)
            if message.is_the_gms and previous.is_the_gms and not self.words(message, None).unsettled("C"):
                # They name the NPC first, and then a bot rolls for it.
                message.author = message.author or previous.author or self._if_it_attacks(previous, message)
            self.note(message)
        for message in messages:
            if not message.author and message not in self.maybe_for_a_friend:
                message.author = self.by_sender(message) or (None if message.has_dice else self.weigh(message))
                self.note(message)
        for message in messages:
            message.author = message.author or self.by_sender(message)

    def _if_it_attacks(self, story: Message, roll: Message) -> Id | None:
        words = self.words(story, None)
        attacks = any(ATTACKS.match(words.after(name)) for name in words.unsettled("C")[:1])
        return self.weigh(story) if attacks and bots.is_only_a_request(roll) else None

    def _is_only_spoken_to(self, message: Message) -> bool:
        """The Watcher writes "Moth: Brute puts a d8 on you"."""
        is_under_a_label = message.author and not (message.sender or self.fight[message.author].npc)
        return bool(is_under_a_label and message.has_dice and _DONE_TO_YOU.search(_SPEECH.sub("", message.body)))

    def _find_stand_ins(self, messages: list[Message]) -> None:
        """A player may post for one who is away. If they say so, that holds up to their next roll."""
        standing_in: set[Id] = set()
        for message in messages:
            if not (who := message.author):
                continue
            words = self.words(message, who)
            friends = [token for token in words.unsettled("C") if self.fight.are_allies(who, token.value)]
            if any(_STANDS_IN.search(words.before(token)) for token in friends):
                standing_in.add(who)
            tells_of_another = friends or (words.unsettled("A") and words.find(_A_WORD_AMONG_TRAITS))
            likely_roller = self.weigh(message) if message.has_dice and tells_of_another else None
            if who in standing_in or self.fight.are_allies(who, likely_roller):
                self.maybe_for_a_friend[message] = who
            if message.has_dice:
                standing_in.discard(who)

    def note(self, message: Message) -> None:
        if message.sender and message.author and not message.is_the_gms:
            self.played_by[message.sender].add(message.author)

    def by_sender(self, message: Message) -> Id | None:
        """A player may roll for a friend, and the Watcher for any NPC. So a roll that may be either is nobody's."""
        played = self.played_by.get(message.sender) or self._in_the_subject(message) or self._in_the_sign_off(message)
        if len(played) != 1 or message in self.maybe_for_a_friend:
            return None
        [who], words = played, self.words(message, None)
        named = {token.value for token in words.unsettled("C") if not token.is_spoken}
        may_be_anothers = self.fight[who].npc or any(not self.fight[each].npc for each in named - {who})
        return None if may_be_anothers and talk.has_a_roll(words) else who

    def _in_the_subject(self, message: Message) -> set[Id]:
        """The hero whom a mail's subject names, if it answers no other mail."""
        subject = _NEW_SUBJECT.search(message.pasted)
        return self._hero_in(subject[1]) if subject else set()

    def _in_the_sign_off(self, message: Message) -> set[Id]:
        """The hero in a last line such as "Sam (Moth)"."""
        sign_off = _SIGN_OFF.fullmatch(message.pasted.rpartition("\n")[2])
        is_the_senders = sign_off and sign_off["player"].casefold() in message.sender
        return self._hero_in(sign_off["hero"]) if sign_off and is_the_senders else set()

    def _hero_in(self, said: str) -> set[Id]:
        who = self.cast.named_in(said)
        return {who} if who and not self.fight[who].npc else set()

    def weigh(self, message: Message) -> Id | None:
        words = self.words(message, None)
        named = list(dict.fromkeys(token.value for token in words.unsettled("C")))
        heroes = [each.id for each in self.fight.standing if not (each.npc or message.is_the_gms)]
        for tried in (named, heroes):  # Most posts name their poster, and each sheet costs a reading.
            sheets = [who for who in tried if self.fight[who].abilities][:_MOST_SHEETS_TRIED]
            as_read_for = {who: self.words(message, who) for who in sheets}
            if author := poster.weigh(words, self.fight, as_read_for, is_the_gms=message.is_the_gms):
                return author
        return None

    def short_quote(self, message: Message) -> list[Mark]:
        """A quote with no marked end is taken as one line, if all the rest shows itself to be a hero's own post.

        Whatever more of it there is, up to that hero's name, has to be only story.
        """
        marks = quotes.first_lines(words := self.words(message, None))
        author = self.weigh(replace(message, quotes=marks)) if len(marks) == 1 else None
        if not author or self.fight[author].npc or message.author not in (None, author):
            return []
        wrote = words.text[marks[0].start :].partition(":")[0]
        quoted = self.cast.named_in(wrote)
        is_under_their_name = self.cast.named_in(message.sender) == author
        is_not_the_senders = message.sender and message.sender not in wrote.casefold()
        is_anothers = quoted != author and (
            quoted or is_under_their_name or is_not_the_senders or GM_IN_A_NAME.search(wrote)
        )
        return marks if is_anothers and quotes.is_story_up_to(words, marks[0].end, author) else []

    def ask(self, message: Message) -> Id:
        words = self.words(message, None)
        named = [token.value for token in words.unsettled("C")]
        waiting = [each.id for each in self.fight.standing if not self.fight.post_by(each.id)]
        heroes = [each.id for each in self.fight.standing if not each.npc]
        heroes_first = sorted(waiting, key=lambda who: bool(self.fight[who].npc))
        others = heroes_first if talk.has_a_roll(words) else heroes  # It may add to a post that is in.
        likeliest = (self.weigh(message), self.maybe_for_a_friend.get(message))
        options = {self.fight[who].name: who for who in (*likeliest, *named, *others) if who}
        if not options:
            raise Refusal("It names nobody in this fight.")
        return options[words.ask([], "Whose post is it?", *options)]
