"""A message with no roll of its own, from one who has posted: "I'll pay to react", or "oops, that is 14"."""

import re
from collections.abc import Sequence
from itertools import takewhile
from typing import NamedTuple, Self

from events.base import Id
from tracker.language.words import quote
from tracker.prose import listed, when
from tracker.systems.heroic import dice
from tracker.systems.heroic.posts import remarks, story, titles
from tracker.systems.heroic.posts.listing import sizes_of
from tracker.systems.heroic.posts.results import ONE_MORE_DIE, Roll, stress_of
from tracker.systems.heroic.posts.spends import ORDERS, Spends
from tracker.systems.heroic.posts.tokens import Token, Words, any_of, of_kind
from tracker.systems.heroic.state import HeroicFight, Post

_NOTHING, _A_NEW_POST = "nothing", "it is a new post"
_CASTS_DOUBT = re.compile(f"(?i){any_of('taking_back')}|{any_of('may_matter')}|{any_of('changing')}")


class Earlier(NamedTuple):
    """The post that it comes after."""

    faces: Sequence[int]
    total: int | None
    has_added_a_die: bool

    @classmethod
    def of(cls, post: Post) -> Self:
        summed = len(post.chosen.summed) if post.chosen else 0
        return cls([face for _, face in post.dice], post.total or None, summed > dice.PLAIN.summed)


def has_no_roll(roll: Roll) -> bool:
    """It may give a new total, or a new effect die, but not both."""
    return not roll.faces and len(sizes_of(roll.pool)) + len(roll.effects) + (roll.total is not None) < 2


def read(words: Words, fight: HeroicFight, poster: Id, roll: Roll, spent: Spends, earlier: Earlier) -> list[str] | None:
    """The commands that it makes, or None if it is a new post after all."""
    name = quote(fight[poster].name)
    paying = orders(name, spent)
    purchases = [each for each in spent.bought if each not in ORDERS]
    unclear = _unclear(words, roll, spent, earlier, _foes(words, fight, poster))
    can_add_a_die = earlier.faces and not earlier.has_added_a_die  # Or this may only say so again.
    if not unclear and (not purchases or (purchases == ["adds"] and can_add_a_die)):
        return [*paying, *(f"buy {name} total" for _ in purchases)]
    options: dict[str, list[str] | None] = {remarks.PAYS: [f"pay {name}"], remarks.DOES_NOT_PAY: [f"pay {name} no"]}
    changes = {ONE_MORE_DIE: [f"buy {name} total"]} if earlier.faces else {}
    changes |= _changes(words, fight, poster, has_faces=bool(earlier.faces))
    as_well = when("pay" in spent.bought, f", and {remarks.PAYS}")
    options |= {label + as_well: [*paying, *lines] for label, lines in changes.items()}
    question = "They have posted, and this has no roll. What does it change?"
    return (options | {_NOTHING: [], _A_NEW_POST: None})[words.ask(unclear, question, *options, _NOTHING, _A_NEW_POST)]


def orders(name: str, spent: Spends) -> list[str]:
    """The commands for what it says of paying."""
    given = (each for each in dict.fromkeys(spent.bought) if each in ORDERS)
    return [f"pay {name}{when(each == 'pay-tie', ' tie')}{when(each == 'no-pay', ' no')}" for each in given]


def _unclear(words: Words, roll: Roll, spent: Spends, earlier: Earlier, foes: list[Token]) -> list[Token]:
    """What may say more than its spends do. That is any word after them, or all of it if nothing is read."""
    best = sorted((face for face in earlier.faces if face > 1), reverse=True)
    known = [earlier.total or sum(best[:2]), *((sum(best[:3]), *best[2:3]) if "adds" in spent.bought else ())]
    numbers = [each for each in of_kind(words.tokens, "N") if not each.fate or each.value == roll.total]
    words.use(each for each in numbers if each.value in known)
    figures = [*(each for each in numbers if each.value not in known), *of_kind(words.tokens, "DLSJW")]
    elsewhere = [each for each in words.unsettled("wC") if each.sentence not in spent.sentences]
    doubts = words.among(_CASTS_DOUBT, elsewhere)
    doubts = [each for each in doubts if not (each.text == "instead" and "adds" in spent.bought)]
    is_all_unread = not spent.bought and not any(each.fate == "used" for each in words.every_token)
    goes_on = _rest_of_the_line(words, max(spent.sentences)) if spent.sentences else []
    if is_all_unread or len(goes_on) > 1:
        return [*figures, *(goes_on or elsewhere)]
    return [
        *(each for each in figures if each.fate != "passed"),
        *doubts,
        *(each for each in elsewhere if each in foes),
    ]


def _rest_of_the_line(words: Words, sentence: int) -> list[Token]:
    """Its words after that sentence. What is on later lines may be the page's own."""
    later = (token for token in words.tokens if token.sentence >= sentence)
    line = takewhile(lambda token: token.kind != "n", later)
    return [token for token in of_kind(line, "wC") if token.sentence > sentence and not words.sentence_has(token, "P")]


def _foes(words: Words, fight: HeroicFight, poster: Id) -> list[Token]:
    return [each for each in of_kind(words.tokens, "C") if fight[each.value].side_key != fight[poster].side_key]


def _changes(words: Words, fight: HeroicFight, poster: Id, *, has_faces: bool) -> dict[str, list[str]]:
    """Those that its last number, die, kind of effect and foe may stand for: each alone, and all together."""
    name, said = quote(fight[poster].name), [each for each in words.tokens if each.fate != "passed"]
    totals = [each.value for each in of_kind(said, "N") if story.is_in_a_totals_range(each)]
    effects = [dice.name(each.value[0]) for each in of_kind(said, "D") if each.value and each.value[0] in dice.SIZES]
    titled = titles.starting_at(words, words.tokens)[:1] if of_kind(said, "J") else []
    harms = [
        *((f"{kind} stress", kind) for kind in map(stress_of, of_kind(said, "S"))),
        *((f"for {each}", each) for each in titled),
    ]
    foes = [fight[each.value].name for each in _foes(words, fight, poster)]
    options = {f"the target is {foe}": quote(foe) for foe in foes[-3:]}
    options |= {f"the total is {total}": f"total={total}" for total in totals[-1:]}
    options |= {f"the effect is {effect}": f"effect={effect}" for effect in effects[-1:]}
    options |= {f"it is {label}": f"as={quote(harm)}" for label, harm in harms[-2:]}
    are_rivals = len(set(foes)) > 1 or len(set(harms)) > 1
    options |= {listed(options): " ".join(options.values())} if len(options) > 1 and not are_rivals else {}
    changes = {label: [f"correct {name} {option}"] for label, option in options.items()}
    if totals and not (has_faces or fight[poster].npc):
        lines = [f"correct {name} total={totals[-1]}", f"pp {name} -1 one more total die"]
        changes[f"the total is {totals[-1]}, for 1 PP"] = lines
    return changes
