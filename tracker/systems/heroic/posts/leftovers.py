"""The dice and numbers that no phrase has claimed: each is part of the story, or is asked about."""

import re
from collections import Counter

from events.heroic import Terms
from tracker.systems.heroic import dice
from tracker.systems.heroic.posts import corrections, listing, story
from tracker.systems.heroic.posts.listing import Item
from tracker.systems.heroic.posts.results import Effect, Results, Roll
from tracker.systems.heroic.posts.tokens import PASS_OVER, STORY, TOTAL_AGAIN, Token, Words, numbers, of_kind

_ADDED = re.compile(r"(?:(?:[(,]|\bso|\bhence) ?\+ ?|\badd(?:s|ing)? (?:an? )?|\bextra )$")
_A_HITCH_ON = re.compile(r"\b(?:hitch|opportunity) on (?:the|my|an?) $")
IN_THE_TOTAL = "the total has it already"
_INSTEAD, _ROLLED_A_ONE = "the effect die, as it ends up", "the die that rolled a 1"
_EXTRAORDINARY = re.compile(r"\bif\b.*\b(?:by (?:5|five)|extraordinary)\b")


def settle_lone_dice(words: Words, stated: Results, items: list[Item]) -> None:
    """In a post that has its total, a die on its own is not the pool: "(+2d6)", or "so it's a d4"."""
    for first, *others in listing.mentions(words, [item for item in items if not item.faces]) if stated.totals else ():
        if others or (first.label and first.label.kind in "AGX"):
            continue
        same = [effect for effect in stated.effects if [effect.size] == first.sizes]
        said = words.sentence_of(first.token)
        is_pushed = stated.effects and first.sizes == [6] and words.sentence_has(first.token, "G")
        if is_pushed or _ADDED.search(words.before(first.token)) or (stated.effects and "resource" in said):
            words.pass_over([first.token], IN_THE_TOTAL)
        elif first.sizes == [4] and words.sentence_has(first.token, "P") and any(map(_is_a_rolled_d4, items)):
            words.use([first.token], "the d4 again")
        elif _has_rolled_a_one(words, first, items):
            words.pass_over([first.token], _ROLLED_A_ONE)
        elif stated.effects and _EXTRAORDINARY.search(said):
            words.pass_over([first.token], "the rules step it up if they win by enough")
        elif words.sentence_has(first.token, "P") and words.before(first.token).endswith(" back with my "):
            words.pass_over([first.token], "a defence lands nothing")
        elif len(first.sizes) != 1:
            continue
        elif same and not words.sentence_has(first.token, "GP"):
            words.use([first.token], "the effect die again")
            same[0].again = first.token
        elif len(stated.effects) == 1 and _replaces(words, stated.effects[0], first.token):
            stated.effects[0].size, stated.effects[0].die = first.sizes[0], first.token
            words.use([first.token])
        else:
            _ask_about_a_lone_die(words, stated.effects, Effect(first.sizes[0], first.token))
        items.remove(first)


def settle_dice_that_rolled_ones(words: Words, items: list[Item]) -> None:
    """As in "I can't use the d10 that came up 1", after the faces."""
    for die, *_, one in words.find("D[#w]{0,2}RN"):
        lone = next((item for item in items if item.token is die and not item.faces), None)
        if lone and one.value == 1 and words.before(die).endswith("the ") and _its_size_rolled_a_one(lone, items):
            words.pass_over([die, one], _ROLLED_A_ONE)
            items.remove(lone)


def _its_size_rolled_a_one(lone: Item, items: list[Item]) -> bool:
    rolled = (die for item in items for die in zip(item.sizes, item.faces, strict=False))
    return any(face == 1 and lone.sizes == [size] for size, face in rolled)


def _has_rolled_a_one(words: Words, lone: Item, items: list[Item]) -> bool:
    """As in "the 1 costs me my other d10", or "a hitch on the d6"."""
    sentence = words.sentences[lone.token.sentence]
    speaks_of_one = any(each.kind == "H" or each.text == "1" for each in sentence[: sentence.index(lone.token)])
    may_be_it = _its_size_rolled_a_one(lone, items) and not words.after(lone.token).startswith(" for")
    return bool(_A_HITCH_ON.search(words.before(lone.token))) or (speaks_of_one and may_be_it)


def _is_a_rolled_d4(item: Item) -> bool:
    return item.sizes == [4] and bool(item.faces)


def _ask_about_a_lone_die(words: Words, effects: list[Effect], lone: Effect) -> None:
    choices = ["an effect die", *([_INSTEAD] if len(effects) == 1 else [])]
    answer = words.ask([lone.die], "What is {}?", PASS_OVER, *choices)
    if answer == _INSTEAD:
        lone.die.is_stepped = True
        effects[0].size, effects[0].die = lone.size, lone.die
    elif answer != PASS_OVER:
        effects.append(lone)


def _replaces(words: Words, effect: Effect, die: Token) -> bool:
    """As in "d8. Oops, make that a d10"."""
    is_all_it_says = len(of_kind(words.sentences[die.sentence], "DNLAP")) == 1 and not words.sentence_has(die, "RG")
    return is_all_it_says and corrections.last_word(words, [effect.die, die], lambda each: [each]) == [die]


def settle_numbers(words: Words, roll: Roll) -> None:
    """A number that belongs to the story, as in 30 feet, is passed over. Any other stays to be asked about."""
    for run in words.find("(?<!N[,&+])N[&+]N(?![,&+]N)"):
        words.use(run if sum(numbers(run)) == roll.total else (), TOTAL_AGAIN)
    for token in words.unsettled("N"):
        if words.before(token).endswith(" not ") and token.value != roll.total:
            words.pass_over([token], "what it is not")
        elif story.is_story(words, token, has_a_result=bool(roll.faces) or roll.total is not None):
            words.pass_over([token], STORY)
        elif token.value == roll.total:
            words.use([token], TOTAL_AGAIN)


def ask(words: Words, roll: Roll, terms: Terms = dice.PLAIN) -> None:
    """Whatever no phrase has claimed."""
    plurals = {f"d{size}s" for size, count in Counter(listing.sizes_of(roll.pool)).items() if count > 1}
    words.use((token for token in words.unsettled("L") if roll.faces and token.text in plurals), "the dice again")
    for token in words.unsettled("L"):
        answer = words.ask([token], "Is {} a die? Write dice like d8 or 2d8.", PASS_OVER, *_if_unrolled(roll))
        _add(roll, token, answer)
    for run in words.lists_of(words.unsettled("N")):
        as_total = [f"the total is {run[0].value}"] if len(run) == 1 and _can_give(roll, run[0], terms) else []
        could_be_dice = all(each in dice.SIZES for each in numbers(run)) and _if_unrolled(roll)
        as_dice = [dice.names(numbers(run))] if could_be_dice else []
        answer = words.ask(run, "What is {}? It is no face, total or sum of the roll.", PASS_OVER, *as_total, *as_dice)
        if answer in as_total:
            roll.total = run[0].value
        else:
            _add(roll, run[0], answer)


def _can_give(roll: Roll, total: Token, terms: Terms) -> bool:
    effects = [effect.size for effect in roll.effects]
    return not roll.faces or bool(dice.choice_that_gives(roll.dice, total.value, effects, terms))


def _if_unrolled(roll: Roll) -> list[str]:
    return [] if roll.faces else list(map(dice.name, dice.SIZES))


def _add(roll: Roll, token: Token, answer: str) -> None:
    if answer != PASS_OVER:
        roll.pool += [Item(token, [int(name[1:])]) for name in answer.split()]
