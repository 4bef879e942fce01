"""Finds whose a post is, where no heading says."""

import re

from events.base import Id
from tracker.systems.heroic.posts.tokens import Token, Words
from tracker.systems.heroic.state import HeroicFight

_ATTACKS = re.compile(
    r" (?:attack|hit|strike|blast|punch|kick|swing|fire|shoot|charge|slam|smash|grab|throw|hurl|slash|lunge|zap"
    r"|target|goes for|vs|burn|claw|bite|stab|swarm|rush|lash)"
)
_STARTS_A_CLAUSE = re.compile(r"""(?:^|[,.!?:"]|\b(?:as|and|but|then))\s*$""")


def by_names(words: Words, fight: HeroicFight) -> Id | None:
    """The player's character who starts it, or else the only one who acts in it, or an NPC who starts it by attacking.

    Whoever is named beside "I" is someone else.
    """
    acting = [token for token in words.unsettled("C") if _acts(words, token)]
    heroes = {token.value for token in acting if not fight[token.value].npc}
    first_word = next(token for token in words.tokens if token.kind != "n")
    if acting[:1] == [first_word]:
        is_first_person = any(token.text in ("I", "me") and not token.is_spoken for token in words.tokens)
        is_npcs_own = _ATTACKS.match(words.after(first_word)) and not (is_first_person or heroes)
        if first_word.value in heroes or is_npcs_own or words.after(first_word).startswith(":"):
            return int(first_word.value)
    return heroes.pop() if len(heroes) == 1 else None


def _acts(words: Words, name: Token) -> bool:
    is_addressed = name.is_spoken or words.after(name).startswith((",", "!", "'s", "' "))
    is_beside_i = any(each.text == "I" and not each.is_spoken for each in words.sentences[name.sentence])
    is_a_label = words.after(name).startswith(":")
    return bool(_STARTS_A_CLAUSE.search(words.before(name))) and not is_addressed and (is_a_label or not is_beside_i)
