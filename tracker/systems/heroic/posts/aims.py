"""Whom a post is aimed at, and what for."""

import re
from dataclasses import dataclass, field

from events.base import Id
from events.heroic import Intent
from tracker.systems.heroic.posts import harms, targets
from tracker.systems.heroic.posts.grammar import IS_ATTACKED, IS_AVOIDED
from tracker.systems.heroic.posts.results import Roll
from tracker.systems.heroic.posts.spends import Spends
from tracker.systems.heroic.posts.tokens import ANSWERED, Token, Words, of_kind
from tracker.systems.heroic.state import DOOM, HeroicFight

_FOR_THEMSELVES = re.compile(r"\b(?:(?:my|him|her|it)self|my own)\b")
_FOR_ANOTHER = re.compile(r"\b(?:for|to|giv\w+|hand\w*) (?:him|her|them|you)\b|\b(?:s?he|you) gets?\b")
_FOR_SOMEONE = re.compile(
    r"asset (?:\(?d[0-9]+\)? )?(?:for|to) (?!me\b|next|later|the (?:scene|rest|next|team)|an? |use)"
)
_IS_IN_PASSING = re.compile(r"\b(?:while|as|after|when|over|past|above|behind|beside|near|like|from|protect) $")
_CREATES_AN_ASSET = re.compile(r"\b(?:creat|mak|giv(?:e|ing) \w+ an?|build|grant|provid|going for)|asset(?::| for)")
_MAY_MAKE_AN_ASSET = re.compile(
    rf"{_CREATES_AN_ASSET.pattern}|\b(?:giv|hand|set|support|help|effect|total|as an?|into an?)"
)
_USES_AN_ASSET = re.compile(r"\b(?:us(?:e|es|ed|ing)|add\w*|includ\w+|plus|with|thanks to|cash\w*) (?:\S+ ){1,6}asset")
_A_NAME = re.compile(r"(?: [A-Z][\w'-]*+){1,4} ")
_AT_DOOM = re.compile(r"\b(?:grow\w*|build\w*|add\w* to|feed\w*|against|vs\.?|versus) (?:the )?doom\b|grandstand")


@dataclass
class Aim:
    targets: list[Id] = field(default_factory=list)
    harms: list[str] = field(default_factory=list)
    purpose: str = ""


def read(words: Words, fight: HeroicFight, poster: Id, roll: Roll, spent: Spends, *, needs_a_target: bool) -> Aim:
    named = [token for token in words.tokens if token.kind == "C" and token.value != poster]
    foes = [token for token in named if fight[token.value].side_key != fight[poster].side_key]
    _set_aside_assets_that_are_only_used(words, roll, foes)
    last = fight.usual[poster].intent if poster in fight.usual else Intent()
    aim = Aim([], *harms.read(words, roll, spent.terms.steps_up, last, replaces_it=bool(fight.post_by(poster))))
    if not aim.purpose:
        friends = [token for token in of_kind(words.tokens, "C") if token not in foes]
        aim.harms = [_with_a_friends_name(words, harm, friends) for harm in aim.harms]
    if aim.purpose == "recover" and foes and words.ask([], "Is it a recovery?", "no", "yes") == "no":
        aim.purpose = ""
    if needs_a_target and aim.purpose:
        aim.targets = [_helped(words, fight, poster, [token for token in named if token not in foes])]
    elif needs_a_target and _is_at_the_doom_pool(words, fight, foes):
        aim.targets = [DOOM]
    elif needs_a_target:
        has_free_effects = len(roll.effects) > 1 and "effect" not in spent.bought
        is_area = has_free_effects or any(each.steps and each.steps.area for each in spent.sfx)
        aim.targets = targets.attacked(words, fight, poster, roll, foes, is_area=is_area)
    words.use(token for token in words.unsettled("C") if token.value in (poster, *aim.targets))
    words.pass_over(words.unsettled("C"), "not the target")
    return aim


def _set_aside_assets_that_are_only_used(words: Words, roll: Roll, foes: list[Token]) -> None:
    """Beside a pool's die or a foe's name, "asset" may be one that they have, and not what the roll is for."""
    beside_the_pool = [each for each in words.unsettled("W") if _follows_a_die_of_the_pool(words, each, roll)]
    words.pass_over(beside_the_pool, "one that they have already")
    assets = words.unsettled("W")
    said = _sentences_of(words, assets)
    attacks = any(IS_ATTACKED.search(each) and not IS_AVOIDED.search(each) for each in map(words.before, foes))
    may_only_use_it = _USES_AN_ASSET.search(said) or not _MAY_MAKE_AN_ASSET.search(said)
    question = f"It {'attacks' if attacks else 'names'} a foe, and speaks of an asset. Does it make one?"
    if assets and (attacks or (foes and may_only_use_it)) and words.ask([], question, "no", "yes") == "no":
        words.pass_over(assets, ANSWERED)


def _follows_a_die_of_the_pool(words: Words, asset: Token, roll: Roll) -> bool:
    """As in "Team d8, Grit d8, and the d6 High Ground asset"."""
    dice = [item.token for item in roll.pool if item.token.sentence == asset.sentence and not item.label]
    follows_a_die = any(_A_NAME.fullmatch(words.text, die.end, asset.start) for die in dice)
    return follows_a_die and not _CREATES_AN_ASSET.search(words.sentence_of(asset))


def _sentences_of(words: Words, tokens: list[Token]) -> str:
    """Each sentence once, however many of the tokens it has."""
    return " ".join(map(words.sentence_of, {token.sentence: token for token in tokens}.values()))


def _with_a_friends_name(words: Words, harm: str, friends: list[Token]) -> str:
    """In "Pinned on Brute" the name is the target's. In "Fixated on Moth" it cannot be."""
    named = (each for each in friends if harm.istitle() and words.before(each).endswith(f"{harm.casefold()} on "))
    return next((f"{harm} on {each.text}" for each in named), harm)


def _is_at_the_doom_pool(words: Words, fight: HeroicFight, foes: list[Token]) -> bool:
    if not _AT_DOOM.search(words.text.casefold()):
        return False
    has_a_namesake = any(re.search(r"(?i)\bdoom\b", each.name) for each in fight.standing)
    may_be_a_foe = foes or (has_a_namesake and "doom pool" not in words.text.casefold())
    return not may_be_a_foe or words.ask([], "Is it aimed at the doom pool?", "yes", "no") == "yes"


def _helped(words: Words, fight: HeroicFight, poster: Id, allies: list[Token]) -> Id:
    """An ally who is named only in speech, or as "her", may be the one."""
    heard: list[Id] = list(dict.fromkeys(token.value for token in allies if not token.is_spoken))
    said = _sentences_of(words, of_kind(words.tokens, "W"))
    is_their_own, is_anothers = _FOR_THEMSELVES.search(said), _FOR_ANOTHER.search(said)
    is_in_passing = said and all(_IS_IN_PASSING.search(words.before(each)) for each in allies) and not is_anothers
    if len(heard) == 1 and not (is_their_own or is_in_passing):
        return heard[0]
    if not heard and (is_their_own or not (allies or is_anothers or _FOR_SOMEONE.search(said))):
        return poster
    others = (each.id for each in fight.standing if each.side_key == fight[poster].side_key)
    options = {fight[who].name: who for who in (*heard, *(token.value for token in allies), poster, *others)}
    return options[words.ask(allies, "Whom is it for?", *options)]
