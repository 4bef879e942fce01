"""Who has to be the poster, going by what a post's effect is for and who gets it. That is surer than its story."""

import re

from events.base import Id
from tracker.systems.heroic.posts.grammar import IS_DESCRIBED, is_a_subject, is_an_actor, narrators, takes_an_effect
from tracker.systems.heroic.posts.harms import RECOVERS
from tracker.systems.heroic.posts.tokens import Token, Words
from tracker.systems.heroic.state import HeroicFight

_GROWS_DOOM = re.compile(r"(?i)\b(?:grow(?:s|ing)?|feed(?:s|ing)?) the doom pool")
_IS_HELPED = re.compile(r"\b(?:for|to|giv\w+|handing|help\w*|support\w*|treats) (?:the )?$")
_GETS_THE_ASSET = re.compile(r" gets (?:an?|the) [^.]*asset")


def must_be(words: Words, fight: HeroicFight, named: list[Token]) -> Id | None:
    """`named` are the names outside speech. None if more than one combatant fits, or an "I" may be someone else."""
    if narrators(words):
        return None
    if _helps(words):
        fitting = _helpers(words, fight, named)
    elif _GROWS_DOOM.search(words.text) or _only_heroes_take_effects(words, fight, named):
        npcs = [each for each in named if fight[each.value].npc]
        fitting = {each.value for each in npcs} if any(is_an_actor(words, each) for each in npcs) else set()
    else:
        return None
    return fitting.pop() if len(fitting) == 1 else None


def is_helped(words: Words, name: Token) -> bool:
    """As in "an asset for Moth", or "treats Moth's burns"."""
    return _helps(words) and bool(_IS_HELPED.search(words.before(name)) or _GETS_THE_ASSET.match(words.after(name)))


def _helps(words: Words) -> bool:
    return bool(words.unsettled("W") or RECOVERS.search(words.text.casefold()))


def _helpers(words: Words, fight: HeroicFight, named: list[Token]) -> set[Id]:
    """Those who do something, beside the one ally who is helped."""
    helped = {each.value for each in named if is_helped(words, each)}
    if len(helped) != 1:
        return set()
    side = fight[next(iter(helped))].side_key
    allies = [each for each in named if each.value not in helped and fight[each.value].side_key == side]
    acts = any(is_a_subject(words, each) and not IS_DESCRIBED.match(words.after(each)) for each in allies)
    return {each.value for each in allies} if acts else set()


def _only_heroes_take_effects(words: Words, fight: HeroicFight, named: list[Token]) -> bool:
    """As in "d10 on Moth, Ember takes a d8". A hero gives another a die only in order to help."""
    takers = {each.value for each in named if takes_an_effect(words, each)}
    heroes = [each for each in named if not fight[each.value].npc]
    a_hero_acts = any(is_an_actor(words, each) and not takes_an_effect(words, each) for each in heroes)
    return bool(takers) and takers <= {each.value for each in heroes} and not a_hero_acts
