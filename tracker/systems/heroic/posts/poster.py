"""Finds whose a post is, where no heading says."""

import re
from collections.abc import Mapping

from events.base import Id
from tracker.systems.heroic.abilities import DISTINCTION, standard_group
from tracker.systems.heroic.posts.tokens import Token, Words
from tracker.systems.heroic.state import HeroicFight

ATTACKS = re.compile(
    r" (?:attack|hit|strike|blast|punch|kick|swing|fire|shoot|charge|slam|smash|grab|throw|hurl|slash|lunge|zap"
    r"|target|goes for|vs|burn|claw|bite|stab|swarm|rush|lash|tackle|ram)"
)
_STARTS_A_CLAUSE = re.compile(
    r"""(?:^\W*|[,.!?:"]|\b(?:as|and|but|then|says|this round))\s*(?:(?:doc|dr|mr|ms)\.? )?$"""
)
_POSTED_FOR = re.compile(r"(?:^|\bposting )for $")
_THEIR_TURN = re.compile(r"'s (?:turn|go|move|action|post|going|gonna)\b|, \w+ing (?:\w+ )?(?:at|on)\b")


def by_names(words: Words, fight: HeroicFight) -> Id | None:
    """The player's character who starts it, or else the only one who acts in it, or an NPC who starts it by attacking.

    Whoever is named beside "I" is someone else.
    """
    acting = [token for token in words.unsettled("C") if _acts(words, token)]
    heroes = {token.value for token in acting if not fight[token.value].npc}
    first_word = next(token for token in words.tokens if token.kind != "n")
    if acting[:1] == [first_word]:
        is_first_person = any(token.text in ("I", "me") and not token.is_spoken for token in words.tokens)
        attacks = any(ATTACKS.match(words.after(token)) for token in acting if token.value == first_word.value)
        is_npcs_own = attacks and not (is_first_person or heroes)
        if first_word.value in heroes or is_npcs_own or words.after(first_word).startswith(":"):
            return int(first_word.value)
    return heroes.pop() if len(heroes) == 1 else None


def of_the_watchers(words: Words, fight: HeroicFight) -> Id | None:
    """In the Watcher's own message, it is an NPC if that is who is named first."""
    first = next((token.value for token in words.unsettled("C") if not token.is_spoken), None)
    return first if first and fight[first].npc else None


def by_traits(as_read_for: Mapping[Id, Words]) -> Id | None:
    """The only one of whom it names two traits, or one and their name. Affiliations are everyone's."""
    fitting = []
    for who, words in as_read_for.items():
        own = {
            each.value[0] for each in words.unsettled("A") if standard_group(each.value[1].group) in ("", DISTINCTION)
        }
        if len(own) + any(each.value == who for each in words.unsettled("C")) > 1:
            fitting.append(who)
    return fitting[0] if len(fitting) == 1 else None


def _acts(words: Words, name: Token) -> bool:
    after = words.after(name)
    is_addressed = name.is_spoken or (after.startswith((",", "!", "'s", "' ")) and not _THEIR_TURN.match(after))
    is_beside_i = any(each.text == "I" and not each.is_spoken for each in words.sentences[name.sentence])
    is_a_label = after.startswith(":")
    if _POSTED_FOR.search(words.before(name)) and after.startswith((":", " this round", " this turn")):
        return True
    if words.before(name).endswith('" says '):
        return True
    return bool(_STARTS_A_CLAUSE.search(words.before(name))) and not is_addressed and (is_a_label or not is_beside_i)
