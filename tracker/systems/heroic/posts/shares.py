"""Which of several targets takes each effect die."""

import re
from dataclasses import replace
from itertools import islice, pairwise, permutations

from events.base import Id
from events.refusal import Refusal
from tracker.systems.heroic.posts.results import Effect, Roll
from tracker.systems.heroic.posts.tokens import Token, Words, kinds_of, of_kind
from tracker.systems.heroic.state import HeroicFight

_MOST_ORDERS = 6
_BY_SIZE = re.compile(r"\b(?:big|small|large|little)\w* (?:one|die)")
_IN_ORDER = ("respectively", "in", "order", "same", "all", "stress")


def is_for_each(words: Words, roll: Roll) -> bool:
    """Of its one effect die."""
    die = roll.effects[0].die
    is_said_first = re.search(r"\b(?:each|both|all) (?:\w+ ){1,2}$", words.before(die))
    return bool(is_said_first or re.search(r"\b(?:each|apiece|all|both)\b", words.after(die)))


def extend_to_lists(words: Words, roll: Roll, foes: list[Token]) -> None:
    """In "d8 on Brute and Moth, d6 on Goons", Moth gets a d8 too."""
    for match in re.finditer(r"DS?[o#]*C((?:,C)*,?&C)(?=[,.n)]|$)", kinds_of(words.tokens)):
        effect = next((each for each in roll.effects if each.die is words.tokens[match.start()] and each.target), None)
        others = [token.value for token in words.tokens[match.start(1) : match.end()] if token in foes]
        if effect and not any(each.target in others for each in roll.effects):
            at = roll.effects.index(effect) + 1
            roll.effects[at:at] = [replace(effect, target=who) for who in others]


def each_effects_target(roll: Roll) -> list[Id]:
    """A post hands its effect dice round its targets in turn, so a second die for one has to come in its place."""
    aimed_at = [effect.target or 0 for effect in roll.effects]
    targets = list(dict.fromkeys(aimed_at))
    if aimed_at != (targets * len(aimed_at))[: len(aimed_at)]:
        raise Refusal("Several effect dice go to one of several targets. Type that post, each one's first die first.")
    return targets


def in_order_of_effects(words: Words, fight: HeroicFight, roll: Roll, targets: list[Id], foes: list[Token]) -> list[Id]:
    """Some of the dice may name their targets. The others take the rest, in the order in which those are last named."""
    may_pair_either_way = re.search("C,DS?C,D", kinds_of(words.tokens))  # As in "Brute, d8 Thug, d6".
    if (may_pair_either_way or "respectively" in words.text) and not all(effect.target for effect in roll.effects):
        for effect in roll.effects:
            effect.target = None
    beside = {effect.die.sentence for effect in roll.effects}
    named_again = list(dict.fromkeys(token.value for token in foes if token.sentence in beside))
    in_order = named_again if sorted(named_again) == sorted(targets) else targets
    rest = [who for who in in_order if who not in [effect.target for effect in roll.effects]]
    unaimed = [effect for effect in roll.effects if not effect.target]
    if not roll.effects or len(rest) != len(unaimed):
        return targets
    differ = len({effect.size for effect in unaimed}) > 1
    if differ and not _are_two_plain_lists(words, [effect.die for effect in unaimed], foes):
        rest = _ask_who_takes_which(words, fight, unaimed, rest)
    return [effect.target or rest.pop(0) for effect in roll.effects]


def _are_two_plain_lists(words: Words, effect_dice: list[Token], foes: list[Token]) -> bool:
    """Words among the dice, or between them and a later name, may pair them in another order."""
    named_later = [each for each in foes if each.start > effect_dice[-1].start]
    gaps = (words.between(first, second) for first, second in pairwise([*effect_dice, *named_later]))
    rest = [each for each in words.tokens if each.start > effect_dice[-1].start and words.sentence_has(each, "D")]
    says_more = any(each.text.casefold() not in _IN_ORDER for each in of_kind(rest, "w"))
    says_more = says_more or bool(_BY_SIZE.search(words.text, effect_dice[-1].end))
    return not says_more and all(re.fullmatch("[,&+/SEo()]*", gap) for gap in gaps)


def _ask_who_takes_which(words: Words, fight: HeroicFight, effects: list[Effect], targets: list[Id]) -> list[Id]:
    orders = {
        ", ".join(f"d{each.size} on {fight[who].name}" for each, who in zip(effects, order, strict=True)): list(order)
        for order in islice(permutations(targets), _MOST_ORDERS)
    }
    return orders[words.ask([each.die for each in effects], "Who takes which effect die?", *orders)]
