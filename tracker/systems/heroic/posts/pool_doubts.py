"""Questions about a pool that is unlike the game's pools, or whose words may change one of its dice."""

import re

from tracker.prose import shown
from tracker.systems.heroic import dice, pools
from tracker.systems.heroic.abilities import AFFILIATION, DISTINCTION, standard_group
from tracker.systems.heroic.posts import denials
from tracker.systems.heroic.posts.listing import Item, groups_of, sizes_of
from tracker.systems.heroic.posts.results import Roll
from tracker.systems.heroic.posts.tokens import PASS_OVER, Words, any_of, of_kind

# Before the die of "Team d8, Crane Hook d6"
_STARTS_AN_ENTRY = re.compile(r"(?:^|[,+&/:]|\band) ?(?:[\w'-]++ ?){0,3}[ (:-]*$")
# After a trait, up to the next: " (negative)", or " as a penalty"
_AN_ASIDE = re.compile(r" (?:\([^()]*\)?|(?!and\b|plus\b)[a-z][^,+&/.!?;:()]*)")
_OPENS_AN_ASIDE = re.compile(r"(?<=\()[a-z' ]+ $")
# It has a number, a known word or a combatant (whom `Words.after` gives as "xxx"), or only plain words.
_PLAIN_ASIDE = re.compile(rf"(?=.*(?:xxx|[0-9]|{any_of('beside_a_pool')})).*|(?:\W*{any_of('plain')})+\W*")
_MORE_DICE = re.compile(r"d[0-9]+ each for\b|(?<![0-9] )\b(?:stress|complication|asset) die\b(?!\W*d[0-9])")
_LARGEST_USUAL_POOL = 10
_ADDED_DIE = 6
"""What a push, an Area Attack or an SFX adds."""


def ask(words: Words, roll: Roll, *, buys_dice: bool) -> None:
    """`buys_dice` says that a point, an SFX or an Area Attack may put dice in the pool that have no trait."""
    if roll.total is not None:
        return  # The total decides the roll, whatever the pool was.
    _about_words_beside_names(words, roll)
    if roll.pool:
        _about_stray_dice(words, roll, buys_dice=buys_dice)
        _about_a_short_pool(words, roll)
        _about_a_hindrance(words, roll)
        _about_uncounted_dice(words, roll)


def _about_words_beside_names(words: Words, roll: Roll) -> None:
    """A trait that is only named has its sheet's die. That may not hold in "Grit (negative)" or "(Grit is off)"."""
    for item in [each for each in roll.pool if each.is_only_named]:
        aside = _aside_on(words, item, roll)
        if not (aside and item.trait) or (item.sizes == [4] and not denials.in_a_sentence(aside)):
            continue
        name, trait = item.trait
        options = {f"it is {dice.grouped(trait.dice)}": list(trait.dice)}
        may_hinder = standard_group(trait.group) == DISTINCTION and max(item.faces, default=1) <= 4
        options |= {"it is a d4, for 1 PP": [4]} if may_hinder else {}
        options |= {} if roll.faces else {"it is not in the pool": []}
        hindering = [each for each in words.unsettled("V") if each.sentence == item.token.sentence]
        item.sizes = options[words.ask(hindering, f"What does {shown(aside, 40)} say of {name}?", *options)]
    roll.pool = [item for item in roll.pool if item.sizes]


def _aside_on(words: Words, item: Item, roll: Roll) -> str:
    """The words that follow its name, or else those before it in its brackets. None may be another trait's."""
    following = _AN_ASIDE.match(words.after(item.token))
    end = item.token.end + (following.end() if following else 0)
    if any(item.token.end < each.token.start < end for each in roll.pool):
        return ""
    aside = following or _OPENS_AN_ASIDE.search(words.before(item.token))
    return aside[0].strip() if aside and not _PLAIN_ASIDE.fullmatch(aside[0]) else ""


def _about_uncounted_dice(words: Words, roll: Roll) -> None:
    """As in "d8 each for these two", "plus his stress die", or faces that were taken for counts."""
    sentences = {words.sentence_of(item.token) for item in roll.pool}
    if len(sizes_of(roll.pool)) > _LARGEST_USUAL_POOL or any(map(_MORE_DICE.search, sentences)):
        _ask_if_that_is_all(words, roll, "may have other dice than those that were read")


def _about_a_short_pool(words: Words, roll: Roll) -> None:
    groups = groups_of(roll.pool)
    missing = [group for group in (AFFILIATION, DISTINCTION) if group not in groups]
    if len(sizes_of(roll.pool)) == 1:
        _ask_if_that_is_all(words, roll, "has only one die")
    elif groups and missing and all(item.label for item in roll.pool) and not roll.faces:
        _ask_if_that_is_all(words, roll, f"has no {missing[0]}")


def _ask_if_that_is_all(words: Words, roll: Roll, why: str) -> None:
    additions = {} if roll.faces else {f"no: add a {dice.name(size)}": size for size in dice.SIZES}
    answer = words.ask([], f"The pool {why}. Is {dice.names(sizes_of(roll.pool))} all of it?", "yes", *additions)
    if answer in additions:
        roll.pool.append(Item(roll.pool[0].token, [additions[answer]]))


def _about_stray_dice(words: Words, roll: Roll, *, buys_dice: bool) -> None:
    """Beside a list of their traits, a die may be a foe's, or one of those again."""
    traits = sum(bool(item.trait) for item in roll.pool)
    strays = [item for item in roll.pool if not (item.label or (buys_dice and set(item.sizes) == {_ADDED_DIE}))]
    is_too_large = traits + len(sizes_of(strays)) > pools.FULL_POOL
    for item in strays if traits >= pools.FULL_POOL - 1 else ():
        is_doubtful = is_too_large or not _STARTS_AN_ENTRY.search(words.before(item.token))
        question = "{} is none of their traits. Is it in the pool too?"
        if is_doubtful and words.ask([item.token], question, "yes", PASS_OVER) == PASS_OVER:
            roll.pool.remove(item)


def _about_a_hindrance(words: Words, roll: Roll) -> None:
    """A Distinction that is listed without its die, and spoken of again, may be what gets in their way."""
    for item in [each for each in roll.pool if each.is_only_named and each.sizes != [4]]:
        again = [each for each in of_kind(words.tokens, "A") if each.value == item.trait and each is not item.token]
        if again and standard_group(again[0].value[1].group) == DISTINCTION:
            helps = "yes, at its own size"
            if words.ask(again[:1], "Does {} help them?", helps, "no: it is a d4, for 1 PP") != helps:
                item.sizes = [4]
