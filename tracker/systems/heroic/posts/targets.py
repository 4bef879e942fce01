"""Which of the foes that a post names it attacks."""

import re

from events.base import Id
from events.refusal import Refusal
from tracker.prose import listed
from tracker.systems.heroic.posts.poster import ATTACKS, IS_SAID_OF
from tracker.systems.heroic.posts.results import Roll
from tracker.systems.heroic.posts.tokens import Token, Words
from tracker.systems.heroic.state import HeroicFight

# Around a foe's name, words that show that they are not the one attacked
_NOT_AT = re.compile(
    r"\b(?:duck|dodg|evad|avoid|sidestep|ignor|leav(?!\w* me\b)|block|parr|deflect|shrug|soak|escap|fle[ed]|past"
    r"|free of|clear of|instead of|rather than|while|if|unless|whatever|forget|not|from|cover|seeing|watching"
    r"|was going to|considered|thought about|love to|wanted to|saving(?: \w+)?)\w*"
    r"(?: \w+){0,2} $"
)
_LEFT_ALONE = re.compile(r" (?:can wait|covered|alone|be\b|go\b|for (?:now|later)|to the others)")
_ASKS = re.compile(r"(?:is|are|was|where|what|who|how|does|did|has)\b")
_INSTEAD = re.compile(r" instead(?! of)| it is\b")
_MAKE_THAT = re.compile(r"\b(?:make that|switch\w*(?: \w+)? to) (?:the )?$")
_FOLLOWERS = re.compile(
    r"'s (?:\w+ )?(?:goon|thug|m[ae]n|minion|guard|hench|lackey|flunk|all(?:y|ies)|partner|friend|crew)"
)
_ONLY_DEFENDS = re.compile(
    r"\b(?:(?:just|only|purely|full|all[- ]out) (?:\w+ )?(?:defen|dodg)|defen\w+ only|no attack|not attacking"
    r"|no effect d|evas\w+ only|not hitting any)|n't attack"
)
_DEFENDS = re.compile(r"\b(?:defend|defen[cs]e|dodg|protect|block(?!ed)|brac|soak|shields?)")
_REACTS = re.compile(
    r"\b(?:reaction|defen[cs]e)(?: ?:| roll\b| pool\b| only\b| is\b)|\b(?:reacting|defending) (?:to|with|against)\b"
)
_AT_A_PRONOUN = re.compile(rf"(?:{ATTACKS.pattern}\w*(?: at)?|\bback at) (?:him|her|them)\b(?! [a-z]+s\b)")
_DEFENCE = "nobody: it is a defence"


def attacked(words: Words, fight: HeroicFight, poster: Id, roll: Roll, foes: list[Token], *, is_area: bool) -> list[Id]:
    """`foes` are the names of any that it gives."""
    names_several = len({token.value for token in foes}) > 1
    is_one_die_for_all = names_several and len(roll.effects) == 1 and (is_area or is_for_each(words, roll))
    if roll.effects and all(effect.target for effect in roll.effects) and not is_one_die_for_all:
        return _each_effects_target(roll)
    about_points = {token.sentence for token in words.every_token if token.kind == "P"}
    said = " ".join(
        words.sentence_of(each[0]) for each in words.sentences if each and each[0].sentence not in about_points
    )
    may_defend = _REACTS.search(said) or (_DEFENDS.search(said) and not roll.effects)
    is_nothing_else = _REACTS.search(said) or (may_defend and not ATTACKS.search(said))
    if (_ONLY_DEFENDS.search(said) and not roll.effects) or (is_nothing_else and not foes):
        return []
    likely = _likely(words, fight, poster, foes)
    standing = [each.id for each in fight.standing if each.side_key != fight[poster].side_key]
    if not may_defend and ((len(likely) == 1 and not is_area) or (not foes and len(standing) == 1)):
        return likely or standing
    if is_area and len(likely) > 1 and len(roll.effects) == 1 and is_for_each(words, roll):
        return likely
    if is_area and len(likely) > 1 and len(roll.effects) in (0, len(likely)):
        return _in_order_of_effects(roll, likely, foes)
    named = list(dict.fromkeys([*likely, *(token.value for token in foes if token.value in standing)]))
    options = {fight[who].name: [who] for who in named}
    options |= {f"all of {listed(options)}": named} if len(named) > 1 else {}
    options |= {"every foe": standing} if is_area else {}
    options |= {_DEFENCE: []} if may_defend or not roll.effects else {}
    options |= {fight[who].name: [who] for who in standing}
    names = listed(fight[who].name for who in named)
    return options[words.ask(foes, f"Who is the target? It names {names or 'no foe'}.", *options)] if options else []


def is_for_each(words: Words, roll: Roll) -> bool:
    """Of its one effect die."""
    return bool(re.search(r"\b(?:each|apiece|all|both)\b", words.after(roll.effects[0].die)))


def _likely(words: Words, fight: HeroicFight, poster: Id, foes: list[Token]) -> list[Id]:
    """Those whom it names, and of whom nothing says that they are not attacked."""
    possible = [token for token in foes if not _is_ruled_out(words, token, fight, poster)]
    plainly = [token for token in possible if not words.after(token).startswith(("'s", "' "))]
    instead = [
        token for token in possible if _INSTEAD.match(words.after(token)) or _MAKE_THAT.search(words.before(token))
    ]
    tokens = instead or plainly or possible or _meant_by_a_pronoun(words, foes)
    return list(dict.fromkeys(token.value for token in tokens if not fight[token.value].out))


def _meant_by_a_pronoun(words: Words, foes: list[Token]) -> list[Token]:
    """As in "Brute is about to fire, so I tackle him", where no other foe is named."""
    is_only_one = len({token.value for token in foes}) == 1 and not any(token.is_spoken for token in foes)
    starts_its_sentence = is_only_one and foes[0] is words.sentences[foes[0].sentence][0]
    return foes if starts_its_sentence and _AT_A_PRONOUN.search(words.text.casefold(), foes[0].end) else []


def _is_ruled_out(words: Words, name: Token, fight: HeroicFight, poster: Id) -> bool:
    """It is in speech or a question, or is dodged, or is an ally's business, or attacks."""
    sentence, after = words.sentences[name.sentence], words.after(name)
    actors = (each for each in sentence if each.start < name.start and (each.kind == "C" or each.text == "I"))
    earlier = [each.value or poster for each in actors]
    is_an_allys = earlier and earlier[-1] != poster and fight[earlier[-1]].side_key == fight[poster].side_key
    is_a_question = sentence[-1].text == "?" and _ASKS.match(words.sentence_of(name).rpartition(": ")[2])
    acts = name is sentence[0] and (ATTACKS.match(after) or IS_SAID_OF.match(after))
    is_struck = words.before(name).endswith(" into ") or (after.startswith(" with a") and words.sentence_has(name, "J"))
    is_avoided = _NOT_AT.search(words.before(name)) and not is_struck
    is_beside_the_point = is_avoided or _FOLLOWERS.match(after) or _LEFT_ALONE.match(after)
    return bool(name.is_spoken or is_a_question or is_an_allys or acts or is_beside_the_point)


def _each_effects_target(roll: Roll) -> list[Id]:
    """A post hands its effect dice round its targets in turn, so a second die for one has to come in its place."""
    aimed_at = [effect.target or 0 for effect in roll.effects]
    targets = list(dict.fromkeys(aimed_at))
    if aimed_at != (targets * len(aimed_at))[: len(aimed_at)]:
        raise Refusal(
            "Several effect dice go to one of several targets. Type that post, with each one's first die first."
        )
    return targets


def _in_order_of_effects(roll: Roll, targets: list[Id], foes: list[Token]) -> list[Id]:
    """Some of the dice may name their targets. The others take the rest, in the order in which those are last named."""
    beside = {effect.die.sentence for effect in roll.effects}
    named_again = list(dict.fromkeys(token.value for token in foes if token.sentence in beside))
    in_order = named_again if sorted(named_again) == sorted(targets) else targets
    rest = [who for who in in_order if who not in [effect.target for effect in roll.effects]]
    if not roll.effects or len(rest) != sum(not effect.target for effect in roll.effects):
        return targets
    return [effect.target or rest.pop(0) for effect in roll.effects]
