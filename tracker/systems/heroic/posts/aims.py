"""Who posts, at whom, and what for."""

import re
from dataclasses import dataclass, field

from events.base import Id
from events.names import same_name
from tracker import limits
from tracker.prose import listed
from tracker.systems.heroic.posts import second_thoughts, targets
from tracker.systems.heroic.posts.results import Effect, Roll, stress_of
from tracker.systems.heroic.posts.tokens import PASS_OVER, STORY, Token, Words
from tracker.systems.heroic.state import DOOM, HeroicFight

_RECOVERS = re.compile(
    r"\b(?:recover|heal|patch(?:es|ing)? (?:\w+ )?up|first aid|get(?:s|ting)? rid of|break(?:s|ing)? free|shak\w+ off)"
)
_AT_DOOM = re.compile(r"\b(?:grow\w*|build\w*|add\w* to|feed\w*|against|vs\.?|versus) (?:the )?doom\b|grandstand")
_TITLE = r"""[A-Z][\w'-]*(?: (?:(?:in|of|the|to|on|by|a|and|up) ){0,2}[A-Z][\w'-]*)*"""
_QUOTED = r"""(?<!\w)["']([^"']{1,60}|(?<=")[^"]{1,60})["'](?!\w)"""
_PLAIN_WORD = r"(?!d[0-9])[a-z-]+"
# "Webbed", Webbed Up, or a tangled; then perhaps its die
_NAME_BEFORE = re.compile(
    rf"(?:{_QUOTED}|({_TITLE})|\b(?:an?|the) ((?:{_PLAIN_WORD} ){{0,2}}{_PLAIN_WORD}))"
    r"(?: \(?[dD][0-9]+\)?)?(?: as an?)? \(?$"
)
_NAME_AFTER = re.compile(
    r"(?: [dD][0-9]+)?(?:[:,]| -| =| called| named| of| is)? \(?"
    rf"(?:{_QUOTED}|({_TITLE})|(?<=: )([a-z]+(?: [a-z]+){{0,2}})(?=[.,)]|$))"
)
_NAME_LATER = re.compile(rf"(?::| -|\bcall(?:ing)? it) ({_TITLE})\W*$")
_QUOTED_TITLE = re.compile(rf'"({_TITLE})"')
_MAKING = re.compile(r"^(?:Mak|Creat|Inflict|Giv|Add)\w+ (?:(?:an?|the) )?")
_TITLE_BEFORE_A_DIE = re.compile(rf'(?<!\w)({_TITLE})"? (?:at |\()?$')
_TITLE_AFTER_A_DIE = re.compile(rf""" (?:as |to be |becomes |for )?\(?["']?({_TITLE})(?<!')""")
_NO_STRESS = re.compile(r"\b(?:rather than|instead of|not (?:going for|doing|dealing)) (?:physical )?(?:stress|damage)")
_NOUN = re.compile(
    r" (?!(?:damage|attack|jab|assault|strike|harm|trauma|on|to|at|with|and|if|please|again|effect|total|d[0-9]+)\b)"
    r"[a-z]"
)
_THEIR_OWN = re.compile(r"\b(?:have|has|took|despite|carrying|my|own) (?:\w+ ){0,2}$")


@dataclass
class Aim:
    targets: list[Id] = field(default_factory=list)
    harms: list[str] = field(default_factory=list)
    purpose: str = ""


def _name_beside(words: Words, token: Token, fight: HeroicFight) -> str:
    """Of a complication or an asset, which stands before or after that word."""
    sentence_start = words.sentences[token.sentence][0].start
    before = _NAME_BEFORE.search(words.text[max(sentence_start, token.start - 100) : token.start])
    after = _NAME_AFTER.match(words.text[token.end : token.end + 100].partition("\n")[0])
    names = [_MAKING.sub("", each[each.lastindex or 0]) for each in (after, before) if each]
    names += _NAME_LATER.findall(words.text[token.end : words.sentences[token.sentence][-1].end])
    names += quoted if len(quoted := _QUOTED_TITLE.findall(words.text)) == 1 else []
    taken = [each.name for each in fight.combatants.values()] + ["Total", "Effect", "Create", "Creating", "I", "PP"]
    return next(
        (
            name
            for name in names
            if not same_name(name, taken) and not re.fullmatch("[dD][0-9]+", name) and len(name) <= limits.NAME
        ),
        "",
    )


def named_harms(words: Words, fight: HeroicFight) -> list[tuple[Token, str]]:
    """Each complication or asset that a post speaks of, with its name. A die beside it is the effect's."""
    return [(token, _name_beside(words, token, fight)) for token in words.unsettled("JW")]


def _title_beside(words: Words, effect: Effect) -> tuple[list[Token], str]:
    """The Pinned of "effect d8 Pinned", or of "leaving him Pinned d8"."""
    for die in filter(None, (effect.die, effect.again)):
        sentence = words.sentences[die.sentence]
        known = [each.end for each in sentence if each.end <= die.start and (each.fate or each.kind not in "wo&(")]
        start = max([sentence[0].start, die.start - limits.NAME, *known])
        after = _TITLE_AFTER_A_DIE.match(words.text, die.end, die.end + limits.NAME)
        for title in filter(None, (after, _TITLE_BEFORE_A_DIE.search(words.text, start, die.start))):
            tokens = [token for token in sentence if token.start in range(*title.span(1))]
            if tokens and all(token.kind in "wo&" and not token.fate for token in tokens):
                return tokens, _MAKING.sub("", title[1])
    return [], ""


def _harms(words: Words, fight: HeroicFight, roll: Roll, aim: Aim) -> None:
    said = words.text.casefold()
    loose: list[tuple[Token, str]] = []
    for token, name in named_harms(words, fight):
        aim.purpose = "asset" if token.kind == "W" else aim.purpose
        loose.append((token, name))
    if any(name for _, name in loose):
        words.use(token for token, _ in loose)
        loose = [pair for pair in loose if pair[1]]
    elif loose:
        word = "Asset" if aim.purpose else "Complication"
        answer = words.ask([token for token, _ in loose], "What is the effect for? {} has no name.", word, "physical")
        aim.purpose, loose = aim.purpose if answer == word else "", [(loose[0][0], answer)]
    for effect in roll.effects:
        tokens, title = _title_beside(words, effect)
        if title and not effect.harm and title not in dict(loose).values():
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
    is_an_adjective = "stress" not in token.value and _NOUN.match(words.after(token))
    is_their_own = _THEIR_OWN.search(words.before(token)) and not _RECOVERS.search(words.sentence_of(token))
    if not (is_an_adjective or token.is_spoken or is_their_own):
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
    _harms(words, fight, roll, aim)
    named = [token for token in words.tokens if token.kind == "C" and token.value != poster]
    foes = [token for token in named if fight[token.value].side_key != fight[poster].side_key]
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
