"""The game's words that no step has claimed, such as "doubled" or "opportunity": each is story, or is asked about."""

import re

from tracker.systems.heroic import dice
from tracker.systems.heroic.posts.listing import named_in, sizes_of
from tracker.systems.heroic.posts.results import Roll
from tracker.systems.heroic.posts.tokens import PASS_OVER, STORY, Token, Words, of_kind

_BUYS = re.compile(r"(?<!to )(?<!can )\b(?:buy|bought|activat)")


def settle(words: Words, roll: Roll) -> None:
    changed = {item.trait[0] for item in roll.pool if item.trait and tuple(item.sizes) != item.trait[1].dice}
    for token in words.unsettled("UYZ"):
        is_a_step = token.kind != "U" or re.match(r"(?: \w+){0,3} (?:up|back|down)\b", words.after(token))
        is_about_the_effect = words.sentence_has(token, "ESJW")
        has_sfx = words.sentence_has(token, "X")
        traits = {each.value[0] for each in of_kind(words.sentences[token.sentence], "A")}
        is_shown = has_sfx if is_about_the_effect else roll.faces or not traits.isdisjoint(changed)
        if not (is_a_step and words.sentence_has(token, "DAEXSJW")):
            words.pass_over([token], STORY)
        elif is_shown:
            words.pass_over([token], "the dice and the SFX show it")
        else:
            _ask_about_a_step(words, token, roll)
    for token in words.unsettled("H"):
        is_as_rolled = (1 in roll.faces or bool(roll.ones)) != words.before(token).endswith("no ")
        if is_as_rolled and not _BUYS.search(words.sentence_of(token)):
            words.use([token])
        elif words.sentence_has(token, "G") and words.after(token).startswith((" i bought", " from last")):
            words.pass_over([token], "Roundbook keeps those that they have bought")
        elif not (
            words.sentence_has(token, "PDM") or re.search(r"\b(?:buy|bought|activat|roll)", words.sentence_of(token))
        ):
            words.pass_over([token], STORY)
    words.use(words.unsettled("V") if 4 in sizes_of(roll.pool) else ())
    words.pass_over([each for each in words.unsettled("V") if not words.sentence_has(each, "ADP")], STORY)
    words.pass_over([each for each in words.unsettled("F") if each.text == "limit"], STORY)
    for sentence in words.sentences:
        if left := [token for token in sentence if not token.fate and token.kind in "DNLPHFGV"]:
            words.ask(left, "Roundbook does not act on {}. Do that by hand if need be.", PASS_OVER)
    words.pass_over(words.unsettled("TEM"), STORY)


def _ask_about_a_step(words: Words, step: Token, roll: Roll) -> None:
    named = [] if roll.faces else named_in(words.sentences[step.sentence], roll.pool)
    options = {
        f"no: {trait} becomes {dice.grouped(sizes)}": (item, sizes)
        for trait, item in named[:3]
        for sizes in _changed(step, item.sizes[-1])
        if set(sizes) <= set(dice.SIZES)
    }
    question = "It steps, splits or doubles a die at {}. Are the dice written as they end up?"
    answer = words.ask([step], question, "yes", *options)
    roll.is_final = True
    if answer in options:
        item, sizes = options[answer]
        item.sizes[-1:] = sizes


def _changed(step: Token, size: int) -> list[list[int]]:
    """What a step, a split or a doubling can make of a die."""
    return {"U": [[size + 2], [size - 2]], "Y": [[size - 2] * 2, [size - 4] * 3], "Z": [[size] * 2]}[step.kind]
