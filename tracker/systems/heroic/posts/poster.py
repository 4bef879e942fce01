"""Weighs the evidence for whose a post is, where no heading says."""

import re
from collections import Counter
from collections.abc import Mapping

from events.base import Id
from tracker.systems.heroic.abilities import DISTINCTION, standard_group
from tracker.systems.heroic.posts import actors, roles
from tracker.systems.heroic.posts.grammar import (
    ATTACKS,
    IS_DESCRIBED,
    OWNS,
    STARTS_A_CLAUSE,
    first_word,
    is_a_subject,
    narrators,
)
from tracker.systems.heroic.posts.tokens import Token, Words, any_of, of_kind
from tracker.systems.heroic.state import HeroicFight

# What each clue is worth. The poster has at least what acting is worth, and leads by a strong hint.
_PROOF, _IS_LABELLED, _ACTS, _STRONG_HINT, _HINT = 7, 6, 3, 2, 1
_MOST_NAMES = 30
_BY_THE_WATCHER = re.compile(
    r"(?im)[(\[](?:watcher|gm|npc)[:\])]|\W- ?(?:the )?(?:watcher|gm)$|\bspend\w* (?:an? )?doom\b"
    rf"|(?:^|[(\[=]|^spoiler: )(?:the )?{any_of('the_watchers')}"
)
_LOOKS_ON = re.compile(rf"(?:'s(?: \w+){{1,2}})? (?:{any_of('looking_on')}(?! going| gonna)|screams[.!])")
_SOMEONE_ACTS = re.compile(r"(?:(?:^|[.!?] )i \w+|(?:^|[.!?] | as )the (?:\w+ ){1,2}\w+s) (?:the )?$")
_ANSWERS = re.compile(
    rf"{any_of('answers')}|(?:[.!?,;:\n-]|\b(?:and|so|then|until)) ?s?he\b|[.!\n] ?\w+ing (?:him|her|them)\b"
)
_IS_STOOD_IN_FOR = re.compile(r"\b(?:posting|rolling) for $|\broll (?:for )?$")
_ENDS_A_LABEL = re.compile(rf":|'s {any_of('turns')}(?! (?:to|will|is late|comes|has|was)\b)")
_REST_OF_A_TITLE = re.compile(r"(?:,(?: [A-Z][a-z]+){2,4}| [-|])? *\n")
_IS_A_ROLLERS_LINE = re.compile(r" rolled [0-9, ]+ using [0-9]*d")
_POSTED_FOR = re.compile(rf"(?:^|{any_of('turns')} )for $|\(as $")


def weigh(words: Words, fight: HeroicFight, as_read_for: Mapping[Id, Words], *, is_the_gms: bool) -> Id | None:
    """`as_read_for` has the post with the traits of each who may have written it. None is for the GM to say."""
    named = [token for token in words.unsettled("C") if not token.is_spoken][:_MOST_NAMES]
    heroes = [token for token in named if not fight[token.value].npc]
    npcs = [token for token in named if fight[token.value].npc]
    is_the_watchers = is_the_gms or _BY_THE_WATCHER.search(words.text)
    points: Counter[Id] = Counter()
    for who in {token.value for token in named}:
        own = [token for token in named if token.value == who]
        if not is_the_watchers:
            points[who] = _for_an_npc(words, own, heroes) if fight[who].npc else _for_a_hero(words, own, npcs)
        elif fight[who].npc and not re.match(r" (?:is|gets) \w+ by ", words.after(own[0])):
            acts = own[0] is named[0] or any(is_a_subject(words, each) for each in own)
            points[who] = _STRONG_HINT * ((own[0] is npcs[0]) + acts)
    if by_role := roles.must_be(words, fight, named):
        points[by_role] = max(points[by_role], _PROOF)
    for who, theirs in as_read_for.items():
        points[who] += _for_traits(theirs, is_a_hero=not fight[who].npc, is_named=who in points)
    (leader, most), (_, next_most), *_ = [*points.most_common(2), (0, 0), (0, 0)]
    if most < _ACTS or most - next_most < _STRONG_HINT:
        return None
    own = [token for token in named if token.value == leader]
    if most >= _PROOF or not own or any(_is_a_label(words, each) or _is_a_title_line(words, each) for each in own):
        return leader
    if len(heroes) > len(own) and any(roles.is_helped(words, each) for each in own):
        return None
    if fight[leader].npc:
        return None if actors.may_be_another_than_the_npc(words, own, npcs) else leader
    return None if actors.may_be_another_than_the_hero(words, own, heroes, npcs) else leader


def _for_a_hero(words: Words, own: list[Token], npcs: list[Token]) -> int:
    acts = [token for token in own if is_a_subject(words, token)]
    opens = acts[:1] == [first_word(words)]
    if _is_a_title_line(words, own[0]) or any(_is_a_label(words, token) for token in own):
        return _IS_LABELLED + _STRONG_HINT * opens
    attacks = any(ATTACKS.match(words.after(token)) for token in acts)
    if all(_may_be_a_bystander(words, token, npcs) for token in own):
        return _STRONG_HINT * bool(acts)  # Too little to be the poster, but enough to make another doubtful.
    someone_else = [] if opens and attacks else narrators(words)
    if acts and not any(ATTACKS.match(words.after(token)) for token in someone_else):
        return _ACTS + _STRONG_HINT * opens + _HINT * attacks
    sentence = words.sentences[own[0].sentence]
    is_called_to = sentence[-1].text in "!?" or re.search("you|^@(?!.* rolled )", words.sentence_of(own[0]))
    owns_the_subject = own[0] is words.unsettled("C")[0] is sentence[0] and STARTS_A_CLAUSE.search(words.before(own[0]))
    return _ACTS if owns_the_subject and not (someone_else or is_called_to) else 0  # As in "Moth's claws flash".


def _may_be_a_bystander(words: Words, hero: Token, npcs: list[Token]) -> bool:
    """As in "Moth is down! Punching Brute", or "Moth ducks low. The big man hits Brute"."""
    goes_on = any(each.sentence > hero.sentence and each.text.casefold() in ("he", "she") for each in words.tokens)
    only_looks_on = _LOOKS_ON.match(words.after(hero)) and all(npc.sentence != hero.sentence for npc in npcs)
    return bool(only_looks_on or any(_SOMEONE_ACTS.search(words.before(npc)) for npc in npcs[:1])) and not goes_on


def _for_an_npc(words: Words, own: list[Token], heroes: list[Token]) -> int:
    """A player often starts with what a foe does. So it has to act on a hero, who does not answer that."""
    if own[0] is first_word(words) and _is_a_label(words, own[0]):
        return _IS_LABELLED + _HINT
    acting = [token for token in heroes if is_a_subject(words, token)]
    if acting and all(IS_DESCRIBED.match(words.after(token)) for token in acting):  # "Moth is hit as Brute fires"
        return (_ACTS + _HINT) * any(ATTACKS.match(words.after(each)) and is_a_subject(words, each) for each in own)
    subjects = (each for each in words.unsettled("C") if each in own or is_a_subject(words, each))
    opens = next(subjects) in own and any(is_a_subject(words, each) for each in own if not each.is_spoken)
    is_declared = any(is_a_subject(words, each) and words.after(each).startswith(" attacks ") for each in own)
    if narrators(words) or acting or not (opens or is_declared):
        return 0
    return _ACTS if any(is_a_subject(words, each) and _goes_for_a_hero(words, each, heroes) for each in own) else _HINT


def _goes_for_a_hero(words: Words, npc: Token, heroes: list[Token]) -> bool:
    later = [token for token in heroes if token.sentence == npc.sentence and token.start > npc.start]
    victim = next((token for token in later if not OWNS.match(words.after(token))), later[0] if later else npc)
    is_done_to = re.search(any_of("undergoing"), words.said([npc, victim])) or IS_DESCRIBED.match(words.after(npc))
    acts_on_them = victim is not npc and not (is_done_to or OWNS.match(words.after(victim)))
    roll = next((token.start for token in words.unsettled("DTER") if token.start > victim.end), None)
    is_answered = _ANSWERS.search(words.text[victim.end : roll].casefold())
    return bool(ATTACKS.match(words.after(npc)) or acts_on_them) and not is_answered


def _for_traits(words: Words, *, is_a_hero: bool, is_named: bool) -> int:
    """Affiliations and Specialties are on many sheets. A story may name a foe's power, but does not list it."""
    own = [each for each in words.unsettled("A") if standard_group(each.value[1].group) in ("", DISTINCTION)]
    own = [each for each in own if not _is_inside_a_title(words, each)]
    listed = [token for run in words.find(r"A[(:-]?D|D\(?A|A(?:[,+&/]+A){2,}") for token in of_kind(run, "A")]
    listed += [each for each in own if not (each in listed or words.sentence_has(each, "wC"))]  # On a line of dice.
    in_a_list = {each.value[0] for each in set(own) & set(listed)}
    is_a_named_heros_pool = is_a_hero and is_named and len(listed) > 2
    if len(in_a_list) >= (1 if is_a_named_heros_pool else 2):
        return _PROOF
    return _ACTS if is_a_hero and len({each.value[0] for each in own}) + is_named > 1 else 0


def _is_inside_a_title(words: Words, trait: Token) -> bool:
    """As Flight is in "an asset, Open Flight Path"."""
    return any(each.start == trait.end + 1 and each.text.istitle() for each in words.unsettled("w"))


def _is_a_title_line(words: Words, name: Token) -> bool:
    """As "Moth, Night Thief" is, above all else that names anyone."""
    is_first = name is of_kind(words.tokens, "C")[0] and not words.before(name)
    if not (is_first and _REST_OF_A_TITLE.match(words.text, name.end)):
        return False
    is_on_a_form = words.text[: name.start].rstrip().endswith(":")
    another_acts = any(is_a_subject(words, each) for each in words.unsettled("C") if each.value != name.value)
    return not (is_on_a_form or another_acts)


def _is_a_label(words: Words, name: Token) -> bool:
    """As in "Moth:", "Moth's action", or "Posting for Moth:"."""
    before, after = words.before(name), words.after(name)
    if _IS_STOOD_IN_FOR.search(before) and not (OWNS.match(after) or words.sentence_has(name, "W")):
        return "please" in words.sentence_of(name) or before.endswith("posting for ")
    if _IS_A_ROLLERS_LINE.match(after) or (before, after) == ("who: ", ""):
        return True
    if _POSTED_FOR.search(before):
        return after.startswith((":", ")", " this round", " this turn")) and not words.sentence_has(name, "W")
    is_labelled = _ENDS_A_LABEL.match(after) and not re.fullmatch(r": d[0-9]+(?: \w+)?", after)
    return bool(STARTS_A_CLAUSE.search(before) and is_labelled)
