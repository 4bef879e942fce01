"""Who posts, at whom, and what for."""

import re
from dataclasses import dataclass, field

from events.base import Id
from tracker import limits
from tracker.prose import listed
from tracker.systems.heroic.posts import second_thoughts, targets
from tracker.systems.heroic.posts.grammar import ATTACKS
from tracker.systems.heroic.posts.results import Effect, Roll, stress_of
from tracker.systems.heroic.posts.tokens import PASS_OVER, STORY, Token, Words, any_of, of_kind
from tracker.systems.heroic.state import DOOM, HeroicFight

_RECOVERS = re.compile(
    r"\b(?:recover|heal|patch(?:es|ing)? (?:\w+ )?up|first aid|get(?:s|ting)? rid of|break(?:s|ing)? free|shak\w+ off)"
)
_AT_DOOM = re.compile(r"\b(?:grow\w*|build\w*|add\w* to|feed\w*|against|vs\.?|versus) (?:the )?doom\b|grandstand")
_TITLE = r"""[A-Z][\w'-]*(?: (?:(?:in|of|the|to|on|by|a|and|up) ){0,2}[A-Z][\w'-]*)*"""
_QUOTED = r"""(?<!\w)["']([^"']{1,60}|(?<=")[^"]{1,60})["'](?!\w)"""
_PLAIN_WORD = r"(?!d[0-9]|(?:an?|the|to|as|for|with|him|her|them)\b)[a-z-]+"
# "Webbed", Webbed Up, or a tangled; then perhaps its die
_NAME_BEFORE = re.compile(
    rf"(?:{_QUOTED}|({_TITLE})|\b(?:an?|the) ((?:{_PLAIN_WORD} ){{0,2}}{_PLAIN_WORD}))"
    r"(?: \(?[dD][0-9]+\)?)?(?: as an?)? \(?$"
)
_NAME_AFTER = re.compile(
    rf"(?: [dD][0-9]+| (?:for|on) (?:the )?{_TITLE}(?=:| \())?(?:[:,]| -| =| called| named| of| is)? \(?"
    rf"(?:{_QUOTED}|({_TITLE})|(?<=: )([a-z]+(?: [a-z]+){{0,2}})(?=[.,)]|$))"
)
_NAME_LATER = re.compile(rf"(?::| -|\bcall(?:ing)? it) ({_TITLE})\W*$")
_QUOTED_TITLE = re.compile(rf'"({_TITLE})"')
_MAKING = re.compile(r"^(?:Mak|Creat|Inflict|Giv|Add)\w+ (?:(?:an?|the) )?")
_NO_NAME = re.compile(r"(?i)(?:total|effect|create|creating|i|pp|d[0-9]+|the|'s)?")
# A title with a combatant, shown as @, at one end: "@ in a Bear Hug", or "Pinned on @"
_BESIDE_A_COMBATANT = re.compile(r"[^@]*@ (?:in )?an? ([^@]+)|([^@]+) on (?:the )?@")
_MAY_BE_A_VERB = re.compile(r"(?:(?<![^\n])|(?<=[.!?] ))\w+(?<!ed) |(?<=: )\w+ing ")
_TITLE_BEFORE_A_DIE = re.compile(rf'(?<!\w)({_TITLE})"? (?:at |\()?$')
_TITLE_AFTER_A_DIE = re.compile(rf""" (?:as |to be |becomes |for )?\(?["']?({_TITLE})(?<!')""")
_NO_STRESS = re.compile(
    r"\b(?:rather than|instead of|not (?:going for|doing|dealing)) (?:physical )?(?:stress|damage)|\bno damage"
)
_NOUN = re.compile(rf" (?!{any_of('after_a_kind_of_stress')}|d[0-9]+\b)[a-z]")
_ATTACKED = re.compile(rf"{ATTACKS.pattern} (?:the )?$")
_THEIR_OWN = re.compile(r"\b(?:have|has|took|despite|carrying|my|own) (?:\w+ ){0,2}$")


@dataclass
class Aim:
    targets: list[Id] = field(default_factory=list)
    harms: list[str] = field(default_factory=list)
    purpose: str = ""


def _name_in(words: Words, title: re.Match[str]) -> str:
    """Capitals do not show where a name ends: a combatant has one too, and so has a verb that starts a sentence."""
    start, end = title.span(title.lastindex or 0)
    written = masked = _MAKING.sub("", words.text[start:end])
    for combatant in (each for each in of_kind(words.tokens, "C") if each.end > start and each.start < end):
        masked = masked.replace(words.text[max(start, combatant.start) : min(end, combatant.end)], "@")
    if _NO_NAME.fullmatch(re.sub(r"@(?: and)?| ", "", masked)) or len(written) > limits.NAME:
        return ""
    if clear := _BESIDE_A_COMBATANT.fullmatch(masked):
        return clear[1] or clear[2]
    stands_before = title.end() > end  # After "Complication:", the name starts at once.
    if not ("@" in masked or (stands_before and _MAY_BE_A_VERB.match(words.text, end - len(written), end))):
        return written
    parts = re.findall(_TITLE, masked if "@" in masked else written.partition(" ")[2])
    return words.ask([], f'What is the effect called? It says "{written}".', *dict.fromkeys([*parts, written]))


def _name_beside(words: Words, token: Token) -> str:
    """Of a complication or an asset, which stands before or after that word."""
    sentence, line = words.sentences[token.sentence], words.text[token.end : token.end + 100].partition("\n")[0]
    quoted = list(_QUOTED_TITLE.finditer(words.text))
    titles = (
        _NAME_AFTER.match(words.text, token.end, token.end + len(line)),
        _NAME_BEFORE.search(words.text, max(sentence[0].start, token.start - 100), token.start),
        _NAME_LATER.search(words.text, token.end, sentence[-1].end),
        quoted[0] if len(quoted) == 1 else None,
    )
    return next(filter(None, (_name_in(words, title) for title in titles if title)), "")


def _title_beside(words: Words, effect: Effect) -> tuple[list[Token], str]:
    """The Pinned of "effect d8 Pinned", or of "leaving him Pinned d8"."""
    for die in filter(None, (effect.die, effect.again)):
        sentence = words.sentences[die.sentence]
        known = [each.end for each in sentence if each.end <= die.start and (each.fate or each.kind not in "wo&(")]
        start = max([sentence[0].start, die.start - limits.NAME, *known])
        after = _TITLE_AFTER_A_DIE.match(words.text, die.end, die.end + limits.NAME)
        for title in filter(None, (after, _TITLE_BEFORE_A_DIE.search(words.text, start, die.start))):
            tokens = [token for token in sentence if token.start in range(*title.span(1)) and token.kind != "C"]
            if tokens and all(token.kind in "wo&" and token.fate != "passed" for token in tokens):
                return tokens, _name_in(words, title)
    return [], ""


def _harms(words: Words, roll: Roll, aim: Aim) -> None:
    limits.within(len(words.unsettled("JWS")), limits.WORDS_OF_A_ROLL, "kinds of effect in a post")
    said = words.text.casefold()
    loose = [(token, _name_beside(words, token)) for token in words.unsettled("JW")]
    aim.purpose = "asset" if words.unsettled("W") else ""
    if any(name for _, name in loose):
        words.use(token for token, _ in loose)
        loose = [pair for pair in loose if pair[1]]
    elif loose:
        word = "Asset" if aim.purpose else "Complication"
        answer = words.ask([token for token, _ in loose], "What is the effect for? {} has no name.", word, "physical")
        aim.purpose, loose = aim.purpose if answer == word else "", [(loose[0][0], answer)]
    for effect in roll.effects:
        tokens, title = ([], "") if effect.harm else _title_beside(words, effect)
        if title and title not in dict(loose).values():
            is_second = len(roll.effects) > 1 and effect is not roll.effects[0]
            is_plain = is_second or title.split()[0].endswith("ed") or "inflict" in words.sentence_of(effect.die)
            answer = title if is_plain else words.ask(tokens, "Is {} a complication?", title, PASS_OVER)
            words.use(tokens if answer == title else ())
            effect.harm = title if answer == title else ""
    negated = [[token] for token in words.unsettled("S") if re.search(r"\bnot? $", words.before(token))]
    for run in (*words.find("IS"), *negated):
        words.pass_over(run, "what it is not for")
    if roll.effects and all(effect.harm for effect in roll.effects):
        adjectives = (each for each in words.unsettled("S") if "stress" not in each.value)
        words.pass_over([each for each in adjectives if each.sentence < roll.effects[0].die.sentence], STORY)
    _correct_the_stress(words, roll)
    loose += [(token, stress_of(token)) for token in words.unsettled("S") if _is_a_purpose(words, token)]
    words.use(token for token, _ in loose)
    _give_to_the_die_beside(roll.effects, loose)
    names = list(dict.fromkeys(name for _, name in sorted(loose, key=lambda pair: pair[0].start)))
    aim.harms = _share_out(words, roll.effects, names)
    if not (aim.harms or aim.purpose) and _NO_STRESS.search(said):
        aim.harms = [words.ask([], "It is not meant as stress. What is the effect for?", "Complication", "physical")]
    if _RECOVERS.search(said) and not aim.purpose:
        aim.purpose = "recover"


def _correct_the_stress(words: Words, roll: Roll) -> None:
    """As in "d8 mental. Oops, make that emotional"."""
    if len(roll.effects) == 1:
        named = [token for token in words.tokens if token.kind == "S" and token.fate != "passed"]
        kept = second_thoughts.last_word(words, named, lambda token: [token])
        if len(kept) < len(named) and not kept[-1].fate:
            roll.effects[0].harm = ""


def _give_to_the_die_beside(effects: list[Effect], loose: list[tuple[Token, str]]) -> None:
    """Where a second effect die has a sentence of its own, what that names is for it alone."""
    for effect in effects[1:]:
        beside = [name for token, name in loose if token.sentence == effect.die.sentence != effects[0].die.sentence]
        if len(beside) == 1 and not (effect.harm or effect.target):
            effect.harm = beside[0]


def _is_a_purpose(words: Words, token: Token) -> bool:
    """In "a mental blast", or "I have mental stress", it may be only a word of the story."""
    is_in_prose = "stress" not in token.value and bool(_NOUN.match(words.after(token)))
    if token.value.endswith(("ly", "emotion", "emotions")):  # "Attacks Brute mentally" is clear, "braces mentally" not.
        struck = [name for name in words.unsettled("C") if _ATTACKED.search(words.before(name))]
        is_in_prose = not any(name.end + 1 == token.start or words.between(token, name) == "w" for name in struck)
    is_their_own = _THEIR_OWN.search(words.before(token)) and not _RECOVERS.search(words.sentence_of(token))
    if not (is_in_prose or token.is_spoken or is_their_own):
        return True
    if stress_of(token) == "physical":
        words.pass_over([token], STORY)
        return False
    return words.ask([token], f"Is the effect {stress_of(token)} stress?", "yes", PASS_OVER) == "yes"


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


def read(words: Words, fight: HeroicFight, poster: Id, roll: Roll, *, is_area: bool, needs_a_target: bool) -> Aim:
    aim = Aim()
    _harms(words, roll, aim)
    named = [token for token in words.tokens if token.kind == "C" and token.value != poster]
    foes = [token for token in named if fight[token.value].side_key != fight[poster].side_key]
    if not aim.purpose:
        friends = [token for token in of_kind(words.tokens, "C") if token not in foes]
        aim.harms = [_with_a_friends_name(words, harm, friends) for harm in aim.harms]
    if aim.purpose == "recover" and foes and words.ask([], "Is it a recovery?", "no", "yes") == "no":
        aim.purpose = ""
    if needs_a_target and aim.purpose:
        aim.targets = _helped(words, fight, [token for token in named if token not in foes and not token.is_spoken])
    elif needs_a_target and _is_at_the_doom_pool(words, foes):
        aim.targets = [DOOM]
    elif needs_a_target:
        aim.targets = targets.attacked(words, fight, poster, roll, foes, is_area=is_area)
    words.use(token for token in words.unsettled("C") if token.value in (poster, *aim.targets))
    words.pass_over(words.unsettled("C"), "not the target")
    return aim


def _with_a_friends_name(words: Words, harm: str, friends: list[Token]) -> str:
    """In "Pinned on Brute" the name is the target's. In "Fixated on Moth" it cannot be."""
    named = (each for each in friends if harm.istitle() and words.before(each).endswith(f"{harm.casefold()} on "))
    return next((f"{harm} on {each.text}" for each in named), harm)


def _is_at_the_doom_pool(words: Words, foes: list[Token]) -> bool:
    if not _AT_DOOM.search(words.text.casefold()):
        return False
    return not foes or words.ask([], "Is it aimed at the doom pool?", "yes", "no") == "yes"


def _helped(words: Words, fight: HeroicFight, allies: list[Token]) -> list[Id]:
    who = list(dict.fromkeys(token.value for token in allies))
    if len(who) < 2:
        return who
    options: dict[str, list[Id]] = {fight[each].name: [each] for each in who}
    options["themselves"] = []
    return options[words.ask(allies, "Whom is it for?", *options)]
