"""What each effect die is for: a kind of stress, a complication, an asset or a recovery."""

import re
from collections.abc import Collection
from itertools import islice

from events.heroic import Intent
from tracker import limits
from tracker.prose import listed, when
from tracker.systems.heroic import pools, sheet
from tracker.systems.heroic.posts import corrections, denials, titles
from tracker.systems.heroic.posts.grammar import IS_ATTACKED
from tracker.systems.heroic.posts.noise import MAY_BE_THEIR_STRESS
from tracker.systems.heroic.posts.phrases import MAY_NOT_BE_PHYSICAL
from tracker.systems.heroic.posts.results import Effect, Roll, stress_of
from tracker.systems.heroic.posts.tokens import PASS_OVER, STORY, Token, Words, any_of, of_kind

_NOT_FOR = "what it is not for"
_MOST_TITLES = 4
_A_COMPLICATION, _AN_ASSET = "Complication", "Asset"
"""What one is called if the post gives it no name."""
_NO_ATTACK = re.compile(r"\b(?:no|not an|not|n't) (?:attack|hitting back)|\b(?:to help|supporting|next roll)\b")
RECOVERS = re.compile(
    r"\b(?:recover|heal|patch(?:es|ing)? (?:\w+ )?up|first aid|bandag(?:es?|ing)\b|stitch\w* up"
    r"|get(?:s|ting)? rid of|break(?:s|ing)? free|shak\w+ off)"
)
_NO_STRESS = re.compile(
    r"\b(?:rather than|instead of|not (?:going for|doing|dealing)) (?:physical )?(?:stress|damage)"
    r"|\bno damage|[.!] no stress\b|\b(?:which|what)(?:ever)? (?:track|kind|type|sort)\b"
)
# "No complication" is certain, where "can't do anything physical" only raises a doubt.
_DENIED = re.compile(r"(?:\bnot?|isn't) (?:an? )?$")
_NEGATED = re.compile(r"(?:\bnot?|n't|\bnothing)(?: \w+){0,2} $")
# Before the "mind" of "would you mind", or the "afraid" of "I'm afraid"
_IDLY = re.compile(r"(?:\b(?:you|never|no|does|changed my|i'm)|n't) $")
_AS_BEFORE = re.compile(f"(?i){any_of('repeating')}")
_A_HARM = re.compile(rf" {any_of('harms')}")
_NOUN = re.compile(rf" (?!{any_of('after_a_kind_of_stress')}|d[0-9]+\b)[a-z]")
_LEADS_TO_STRESS = re.compile(rf"(?:^|\W |[^\w ]|{any_of('before_a_kind_of_stress')} )$")
_HURTS_THEM = re.compile(r"\b(?:hurt|wound|hit|attack)\w* (?:him|her|them) $")
_IS_A_FOES = re.compile(r"(?:'s|\b(?:his|her|its|their)) (?:d[0-9]+ )?(?:of )?$")
_ASKS_A_FRIEND = re.compile(r"\b(?:(?:can|could|will|would) (?:you|some\w+|any\w+)|(?:you|some\w+) (?:should|could))\b")
_THEIR_OWN = re.compile(r"\b(?:have|has|took|despite|carrying|my|own|by|from|nursing) (?:\w+ ){0,2}$")


def read(
    words: Words, roll: Roll, steps_up: Collection[str], last: Intent, *, replaces_it: bool
) -> tuple[list[str], str]:
    """What the dice are called, and the post's purpose: "asset", "recover", or nothing for an attack.

    `steps_up` are the kinds of effect that its SFX step up. `last` is what their last post was for, and this
    one `replaces_it` if that is of this round.
    """
    limits.within(len(words.unsettled("JWS")), limits.WORDS_OF_A_ROLL, "kinds of effect in a post")
    words.pass_over([each for each in words.unsettled("JWS") if _DENIED.search(words.before(each))], _NOT_FOR)
    named = [(token, titles.name_of(words, token, roll.effects)) for token in words.unsettled("JW")]
    meant = [pair for pair in named if _is_meant(words, roll, *pair)]
    loose, purpose = _complications_and_assets(words, meant)
    _name_dice_by_titles(words, roll.effects, [name for _, name in (*named, *loose)])
    loose += _kinds_of_stress(words, roll)
    loose = loose or _stress_beside_a_die(words, roll)
    words.use(token for token, _ in loose)
    _give_to_the_die_beside(roll.effects, loose)
    names = list(dict.fromkeys(name for _, name in sorted(loose, key=lambda pair: pair[0].start)))
    harms = _share_out(words, roll.effects, names)
    names_a_stress = any(token.fate == "used" for token in of_kind(words.tokens, "S"))
    if not (harms or purpose or names_a_stress):
        is_for_no_stress = bool({pools.COMPLICATION, pools.ASSET} & set(steps_up))
        repeated = _as_a_choice(last) if replaces_it or _AS_BEFORE.search(words.text) else []
        harms, purpose = _ask_what_it_is_for(words, roll, repeated, is_for_no_stress=is_for_no_stress)
    return harms, purpose or when(RECOVERS.search(words.text.casefold()), "recover")


def _is_meant(words: Words, roll: Roll, word: Token, name: str) -> bool:
    is_in_doubt = word.kind == "J" and _may_not_be_inflicted(words, roll, word, name)
    question = f"Is {name or 'a complication'} what this roll is for?"
    return not is_in_doubt or words.ask([word], question, PASS_OVER, "yes") == "yes"


def _complications_and_assets(words: Words, named: list[tuple[Token, str]]) -> tuple[list[tuple[Token, str]], str]:
    """Each such word that has a name, and "asset" if that is the post's purpose."""
    purpose = when(words.unsettled("W"), "asset")
    if not named or any(name for _, name in named):
        words.use(token for token, _ in named)
        return [pair for pair in named if pair[1]], purpose
    word = _AN_ASSET if purpose else _A_COMPLICATION
    names = titles.starting_at(words, words.unsettled("w"))[-_MOST_TITLES:]
    question = "What is the effect for? {} has no name."
    answer = words.ask([token for token, _ in named], question, word, "physical", *names)
    return [(named[0][0], answer)], when(answer != "physical", purpose)


def _may_not_be_inflicted(words: Words, roll: Roll, complication: Token, name: str) -> bool:
    """It may be there already, or a die of the pool, or what they ask a friend for."""
    in_its_sentence = [item for item in roll.pool if item.token.sentence == complication.sentence]
    is_a_line_of_the_pool = len(in_its_sentence) == 1 < len(roll.pool) and not in_its_sentence[0].trait
    is_a_request = _ASKS_A_FRIEND.search(words.before(complication))
    return bool(is_a_line_of_the_pool or is_a_request) or _is_not_new(words, complication, name)


def _name_dice_by_titles(words: Words, effects: list[Effect], taken: list[str]) -> None:
    for effect in effects:
        before = words.before(effect.die)
        has_its_name = effect.harm or any(before.endswith(f"{name.casefold()} ") for name in taken if name)
        tokens, title = ([], "") if has_its_name else titles.beside_a_die(words, effect)
        if title and title not in taken:
            is_second = effect is not effects[0]
            is_plain = is_second or title.split()[0].endswith("ed") or "inflict" in words.sentence_of(effect.die)
            answer = title if is_plain else words.ask(tokens, "Is {} a complication?", title, PASS_OVER)
            words.use(tokens if answer == title else ())
            effect.harm = title if answer == title else ""


def _kinds_of_stress(words: Words, roll: Roll) -> list[tuple[Token, str]]:
    """Those that no effect die has beside it."""
    for run in words.find("IS"):
        words.pass_over(run, _NOT_FOR)
    if roll.effects and all(effect.harm for effect in roll.effects):
        adjectives = (each for each in words.unsettled("S") if "stress" not in each.value)
        words.pass_over([each for each in adjectives if each.sentence < roll.effects[0].die.sentence], STORY)
    _correct_the_stress(words, roll)
    named = words.unsettled("S")
    sure = {stress_of(token) for token in named if _is_plainly_a_purpose(words, token)}
    return [
        (each, stress_of(each)) for each in named if stress_of(each) in sure or _ask_if_it_is_a_purpose(words, each)
    ]


def _stress_beside_a_die(words: Words, roll: Roll) -> list[tuple[Token, str]]:
    """The end of "d6 + d8 mental" may be a foe's stress in the pool, or what the roll is for."""
    labels = [item.label for item in roll.pool if item.label and item.label.kind == "S"]
    unclear = [each for each in labels if stress_of(each) != "physical" and not _IS_A_FOES.search(words.before(each))]
    if any(effect.harm for effect in roll.effects):
        return []
    return [(each, stress_of(each)) for each in unclear if _ask_if_it_is_a_purpose(words, each)]


def _as_a_choice(last: Intent) -> list[str]:
    """What their last post was for, unless that is physical stress."""
    is_a_harm = last.aim in ("stress", "complication") and last != Intent()
    return [last.name] if is_a_harm else []


def _ask_what_it_is_for(
    words: Words, roll: Roll, repeated: list[str], *, is_for_no_stress: bool
) -> tuple[list[str], str]:
    """Nothing says. Physical stress is taken only if no word hints at anything else."""
    said, effects = words.text.casefold(), roll.effects
    in_the_pool = {item.token.start for item in roll.pool[1:]}  # As a foe's complication is, in "Team d8, Pinned d6".
    unclaimed = titles.unclaimed(words, effects).items()
    states = ((title, first) for title, first in unclaimed if first.start + len(title) + 1 not in in_the_pool)
    hinted = dict(islice(states, _MOST_TITLES))
    named = titles.starting_at(words, words.unsettled("w"))[-_MOST_TITLES:] if is_for_no_stress else []
    denied = [each for each in of_kind(words.tokens, "S") if _NEGATED.search(words.before(each))]
    felt = _hints_of_another_harm(words)
    may_be_help = effects and _NO_ATTACK.search(said) and not of_kind(words.tokens, "M")
    if not (repeated or hinted or denied or felt or may_be_help or is_for_no_stress or _NO_STRESS.search(said)):
        return [], ""
    kinds = [*sheet.STRESSES[1:], *(() if hinted else [_A_COMPLICATION]), _AN_ASSET]
    answer = words.ask(
        [*hinted.values(), *denied, *felt], "What is the effect for?", *repeated, "physical", *hinted, *named, *kinds
    )
    return [] if answer == "physical" else [answer], when(answer == _AN_ASSET, "asset")


def _hints_of_another_harm(words: Words) -> list[Token]:
    hints = words.among(MAY_NOT_BE_PHYSICAL, of_kind(words.tokens, "wA"))
    return [each for each in hints if not (each.is_spoken or _IDLY.search(words.before(each)))]


def _correct_the_stress(words: Words, roll: Roll) -> None:
    """As in "d8 mental. Oops, make that emotional"."""
    if len(roll.effects) == 1:
        named = [token for token in words.tokens if token.kind == "S" and token.fate != "passed"]
        kept = corrections.last_word(words, named, lambda token: [token])
        if len(kept) < len(named) and not kept[-1].fate:
            roll.effects[0].harm = ""


def _give_to_the_die_beside(effects: list[Effect], loose: list[tuple[Token, str]]) -> None:
    """Where a second effect die has a sentence of its own, what that names is for it alone."""
    for effect in effects[1:]:
        beside = [name for token, name in loose if token.sentence == effect.die.sentence != effects[0].die.sentence]
        if len(beside) == 1 and not (effect.harm or effect.target):
            effect.harm = beside[0]


def _is_plainly_a_purpose(words: Words, token: Token) -> bool:
    """In "a mental note", or "I have mental stress", it may be only a word of the story."""
    is_their_own = _THEIR_OWN.search(words.before(token)) and not RECOVERS.search(words.sentence_of(token))
    is_given_up = re.match(r" \w+n't\b", words.after(token))  # As in "mental stress hasn't worked".
    may_be_a_count = any(mark.why == MAY_BE_THEIR_STRESS and mark.end + 1 == token.start for mark in words.noise)
    is_in_doubt = is_their_own or is_given_up or may_be_a_count or _is_not_new(words, token)
    return not (is_in_doubt or token.is_spoken or _is_in_prose(words, token))


def _is_not_new(words: Words, token: Token, name: str = "") -> bool:
    """A recovery is the one action that names what someone has already."""
    is_there_already = denials.is_someones_already(words, token, name) and not RECOVERS.search(words.text.casefold())
    return is_there_already or denials.just_before(words, token)


def _ask_if_it_is_a_purpose(words: Words, token: Token) -> bool:
    if stress_of(token) == "physical":
        words.pass_over([token], STORY)
        return False
    return words.ask([token], f"Is the effect {stress_of(token)} stress?", "yes", PASS_OVER) == "yes"


def _is_in_prose(words: Words, token: Token) -> bool:
    if token.value.endswith(("ly", "emotion", "emotions")):  # "Attacks Brute mentally" is clear, "braces mentally" not.
        if _HURTS_THEM.search(words.before(token)):
            return False
        struck = [name for name in words.unsettled("C") if IS_ATTACKED.search(words.before(name))]
        return not any(name.end + 1 == token.start or words.between(token, name) == "w" for name in struck)
    if "stress" in token.value or _A_HARM.match(words.after(token)):
        return False
    is_led_up_to = words.sentence_has(token, "DTEA") or _LEADS_TO_STRESS.search(words.before(token))
    return bool(_NOUN.match(words.after(token)) or not is_led_up_to)  # As in "a mental note", or "Moth goes mental".


def _share_out(words: Words, effects: list[Effect], names: list[str]) -> list[str]:
    """What each effect die is for, or one thing for all of them."""
    names = [name for name in names if name not in [effect.harm for effect in effects]]
    open_dice = [effect for effect in effects if not effect.harm]
    if (len(names) > 1 and len(names) != len(open_dice)) or (names and effects and not open_dice):
        stated = [effect.harm for effect in effects if effect.harm]
        return [words.ask([], f"What is the effect for? It names {listed([*stated, *names])}.", *stated, *names)]
    for effect, name in zip(open_dice, names * len(open_dice), strict=False):
        effect.harm = name
    harms = [effect.harm or "physical" for effect in effects] or names
    return harms if len(set(harms)) > 1 else [each for each in harms[:1] if each != "physical"]
