"""Finds whose a post is, where no heading says."""

import re
from collections.abc import Mapping

from events.base import Id
from tracker.systems.heroic.abilities import DISTINCTION, standard_group
from tracker.systems.heroic.posts.tokens import Token, Words
from tracker.systems.heroic.state import HeroicFight

ATTACKS = re.compile(
    r" (?:attack|hit|strike|blast|punch|kick|swing|fire|shoot|charge|slam|smash|grab|throw|hurl|slash|lunge|zap"
    r"|target|goes for|vs|burn|claw|bite|stab|swarm|rush|lash|tackle|ram|(?:\w+-)slam)"
)
_STARTS_A_CLAUSE = re.compile(
    r"""(?:^\W*|[,.!?:"]|\b(?:as|and|but|then|says|this round))\s*(?:(?:the|doc|dr|mr|ms)\.? )?$"""
)
IS_SAID_OF = re.compile(
    r" (?:is|was|are|were|has|have|had|can|could|will|would|seems|looks)\b(?! (?:(?:my|the) target|mine))"
)
_ANSWERS = re.compile(r"\b(?:who|but|she|he|back|dodg\w+|react\w*|defen\w+|block\w*|counter\w*)\b")
_POSTED_FOR = re.compile(r"(?:^|\bposting )for $")
_THEIR_TURN = re.compile(r"'s (?:turn|go|move|action|post|going|gonna)\b|, \w+ing (?:\w+ )?(?:at|on)\b")


def by_names(words: Words, fight: HeroicFight) -> Id | None:
    """The player's character who starts it, or else the only one who acts in it, or an NPC who starts it by attacking.

    Whoever is named beside "I" is someone else.
    """
    named = words.unsettled("C")
    acting = [token for token in named if _acts(words, token)]
    heroes = {token.value for token in acting if not fight[token.value].npc}
    is_first_person = any(token.text in ("I", "me") and not token.is_spoken for token in words.tokens)
    first_word = _first_word(words)
    if acting[:1] == [first_word]:
        is_npcs_own = not (is_first_person or heroes) and _goes_for_a_hero(words, fight, first_word.value)
        if first_word.value in heroes or is_npcs_own or words.after(first_word).startswith(":"):
            return int(first_word.value)
    if named and not (heroes or is_first_person or fight[named[0].value].npc):
        opening = (token for token in named if token is words.sentences[token.sentence][0])
        heroes = {token.value for token in opening if not (fight[token.value].npc or _is_called_to(words, token))}
    return heroes.pop() if len(heroes) == 1 else None


def _first_word(words: Words) -> Token:
    """After a title that names nobody, such as "This round's posts:"."""
    title = words.find("^n*[^Cn]{1,12}:n+(?=C)")
    return next(token for token in words.tokens[len(title[0]) if title else 0 :] if token.kind != "n")


def _goes_for_a_hero(words: Words, fight: HeroicFight, npc: Id) -> bool:
    """With a verb of attack; or in a sentence that names a hero, who does not answer it."""
    own = [token for token in words.unsettled("C") if token.value == npc and _acts(words, token)]
    if any(ATTACKS.match(words.after(token)) for token in own):
        return True
    victims = [token for token in words.unsettled("C") if not fight[token.value].npc]
    is_answered = _ANSWERS.search(words.text.casefold(), own[0].end) or IS_SAID_OF.match(words.after(own[0]))
    return bool(victims) and victims[0].sentence == own[0].sentence and not is_answered


def _is_called_to(words: Words, name: Token) -> bool:
    return name.is_spoken or words.sentences[name.sentence][-1].text in "!?" or "you" in words.sentence_of(name)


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
