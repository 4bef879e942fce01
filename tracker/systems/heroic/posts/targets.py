"""Which of the foes that a post names it attacks."""

import re

from events.base import Id
from tracker.prose import listed
from tracker.systems.heroic.posts import shares
from tracker.systems.heroic.posts.grammar import (
    AT_A_PRONOUN,
    ATTACKS,
    IS_AIMED_AT,
    IS_AN_OBJECT,
    IS_ATTACKED,
    IS_ATTACKED_NEXT,
    IS_AVOIDED,
    IS_DESCRIBED,
    LABELS_A_TARGET,
    OWNS,
    STARTS_A_CLAUSE,
)
from tracker.systems.heroic.posts.results import Roll
from tracker.systems.heroic.posts.tokens import Token, Words, any_of, of_kind
from tracker.systems.heroic.state import HeroicFight

# Around a foe's name, words that show that they are not the one attacked
_LEFT_ALONE = re.compile(r" (?:can wait|covered|alone|(?:be|go|run|scatter|flee)\b|for (?:now|later)|to the others)")
# "With Brute still busy, I hit Thug"
_STARTS_WITH, _IS_OCCUPIED = re.compile(r"(?:^|[.!?] )with (?:the )?$"), re.compile(r"(?: [a-z]+){1,6},")
_ASKS = re.compile(r"(?:is|are|was|where|what|who|how|does|did|has)\b")
_INSTEAD = re.compile(r" instead(?! of)| it is\b")
_THE_TARGET_IS = re.compile(r"(?:^|[.!] )(?:my |the )?target is (?:the )?$")
_IS_THE_TARGET = re.compile(r" (?:is|are) (?:the|my) target(?:\.|$|, if that wasn)")
_UNDECIDED = re.compile(r"\?$|\b(?:if|unless|in case)\b")
_MAKE_THAT = re.compile(r"\b(?:make that|switch\w*(?: \w+)? to) (?:the )?$")
_FOLLOWERS = re.compile(rf"'s (?:\w+ )?{any_of('followers')}")
_ONLY_DEFENDS = re.compile(
    r"\b(?:(?:just|only|purely|full|all[- ]out) (?:\w+ )?(?:defen|dodg)|defen\w+ only|no attack|not attacking"
    r"|no effect d|evas\w+ only|not hitting (?:any|back))|n't attack"
)
_DEFENDS = re.compile(rf"(?<!n't )(?<!\bnot ){any_of('defends')}")
_REACTS = re.compile(
    r"\b(?:reaction|defen[cs]e)(?: ?:(?! ?(?:yes|no)\b)| roll\b| pool\b| only\b| is\b)"
    r"|\b(?:reacting|defending) (?:to|with|against)\b"
)
# These are also said in the story of an attack.
_MAY_REACT = re.compile(
    r"\b(?:reaction to|(?:reaction|defends?|defen[cs]e|defensive) (?:with|against|vs))\b"
    r"|\bfull defen|\bbrac\w+ (?:\w+ )?for\b|\bto (?:resist|withstand)\b"
)
_ATTACK_OF = re.compile(rf"(?!{_FOLLOWERS.pattern})'s ")
_THEN_ANOTHER = re.compile(r"[^.!?]*\b(?:and|then|but|before) (?:\w+ ){1,3}the\b")
_A_THING = rf"(?:the|that|those|his) (?![0-9]|{any_of('no_foes')})"
_AND_THEN = r"\b(?:and|then|but|so|until)\b"
_ON_A_THING = rf"{any_of('aiming')} {_A_THING}"
_ON_SOMEONE = rf"{_ON_A_THING}(?:[\w-]+ ){{0,3}}(?:{any_of('followers')}|{any_of('anyone')})"
_HITS_A_THING = rf"(?:{any_of('attacks')}|\bjump\w*|\bgo(?:es)?\b)(?: (?:\w+ ){{0,2}}{any_of('aiming')})? {_A_THING}"
# After a foe's name: "and lands on the crane"; or in a later sentence, "He hits the crane" or "on the big one"
_AT_ANOTHER = re.compile(
    rf"(?s)^[^.!?\n]*?(?:{_AND_THEN}|[,;] (?!aiming|right\b)\w)[^.!?\n]{{0,300}}?{_ON_A_THING}"
    rf"|(?:{_AND_THEN}|[.!?,;]).{{0,300}}?(?:{_HITS_A_THING}|{_ON_SOMEONE})"
)
# As in "'s employer, the man in red", or "'s decoys and decks the man in red"
_BESIDE_A_DESCRIPTION = re.compile(rf"'s \w+(?:,|s and \w+s) the (?!{any_of('no_foes')})")
_IS_A_LANDMARK = re.compile(r"\bthe (?:\w+ ){1,3}(?:behind|beside|near|next to) (?:the )?$")
_PART_OF_THEM = re.compile(r"'s (?:eye|ear|knee|skull|rib)")
_IS_SPOKEN_OF = re.compile(r"'s (?:next|later|still|already|\w+ing (?:over|at|on|to))\b")
_A_PRONOUN = re.compile(r"\b(?:him|his|her|its?)\b")
_AND_ANOTHER = re.compile(rf" and (?:his|her|its|the) (?:\w+ )?(?:{any_of('followers')}|others|rest)")
_SEVERAL = re.compile(
    r"\bboth (?:the )?$"
    r"|\b(?!every one of the $)(?:every|all(?: of)?(?: the)?) ?(?:one|body|villain|foe|enem|bad guy)[^.!?:]*$"
)
_GETS_OUT_OF_THE_WAY = re.compile(r"\b(?:duck\w* (?:under|beneath)|out of the way of|away from|clear of) (?:the )?$")
_IN_ORDER_THAT, _CANNOT = re.compile(r"\bso (?:that )?(?:the )?$"), re.compile(r" (?:\w+n't|cannot)\b")
_A_FOES_ATTACK = re.compile(r"'s \w+")
_NO_AFTER_ALL = re.compile(r"\W+(?:no|wait|sorry)\b")
# Before it
_LABELS_A_ROLL = re.compile(r'\broll[^"]*d[0-9][^"]*"[^"]*$')  # rolled 2d8 for "punch Brute"
_SAVED_FOR = re.compile(r"\b(?:pps?|points?) for (?:the )?$")
_ATTACKS_ANOTHER = re.compile(rf"{any_of('attacks')} the \w+ {any_of('subordinating')}")
_DENIAL = re.compile(
    rf"(?:\b(?:no|not|never|anyone but)\b|n't\b|{any_of('earlier')})(?: (?!(?:and|so|but|let)\b)\w+){{0,5}} $"
)
# In its sentence, words that leave the target undecided
_IF = re.compile(r"(?:\bif|'d|\bwould)\b[^,.!?]*$")
_OTHERWISE = re.compile(r"\b(?:otherwise|unless|or else|if not|whichever|whoever)\b")
_ENDS_A_CALL = re.compile("[,.!?]")
_JOINS_TWO = (" to ", " and ", " or ", ", ")
_DEFENCE = "nobody: it is a defence"


def attacked(words: Words, fight: HeroicFight, poster: Id, roll: Roll, foes: list[Token], *, is_area: bool) -> list[Id]:
    """`foes` are the names of any that it gives."""
    shares.extend_to_lists(words, roll, foes)
    names_several = len({token.value for token in foes}) > 1
    is_one_die_for_all = names_several and len(roll.effects) == 1 and (is_area or shares.is_for_each(words, roll))
    likely, aimed_at = _likely(words, fight, poster, foes), [each.target for each in roll.effects if each.target]
    each_is_aimed = len({(each.target, each.harm) for each in roll.effects if each.target}) == len(roll.effects) > 0
    if each_is_aimed and set(likely) <= set(aimed_at) and not is_one_die_for_all:
        return shares.each_effects_target(roll)
    about_points = {token.sentence for token in words.every_token if token.kind == "P"}
    said = " ".join(
        words.sentence_of(each[0]) for each in words.sentences if each and each[0].sentence not in about_points
    )
    may_defend = _REACTS.search(said) or (_DEFENDS.search(said) and not roll.effects)
    is_nothing_else = _REACTS.search(said) or (may_defend and not ATTACKS.search(said))
    if (_ONLY_DEFENDS.search(said) and not roll.effects) or (is_nothing_else and not foes):
        return []
    may_defend = may_defend or _MAY_REACT.search(said)
    likely += [who for who in dict.fromkeys(aimed_at) if who not in likely]
    standing = [each.id for each in fight.standing if each.side_key != fight[poster].side_key]
    if not (is_area or aimed_at or may_defend) and (labelled := _labelled_as_in_the_story(words, foes)):
        return [labelled.value]
    is_clear = len(likely) == 1 and not is_area and (not foes or _stands_out(words, foes, likely[0]))
    if not may_defend and (is_clear or (not foes and len(standing) == 1)):
        return likely or standing
    if is_area and len(likely) > 1 and len(roll.effects) == 1 and shares.is_for_each(words, roll):
        return likely
    if is_area and len(likely) > 1 and len(roll.effects) in (0, len(likely)):
        return shares.in_order_of_effects(words, fight, roll, likely, foes)
    named = list(dict.fromkeys([*likely, *(token.value for token in foes if token.value in standing)]))
    options = {fight[who].name: [who] for who in named}
    options |= {f"all of {listed(options)}": named} if len(named) > 1 else {}
    posted = fight.post_by(poster)  # A new version of their post is likely to have the same target.
    options |= {fight[who].name: [who] for who in (posted.declared.targets if posted else ()) if who in standing}
    options |= {"every foe": standing} if is_area else {}
    options |= {_DEFENCE: []} if may_defend or not roll.effects else {}
    options |= {fight[who].name: [who] for who in standing}
    names = listed(fight[who].name for who in named)
    return options[words.ask(foes, f"Who is the target? It names {names or 'no foe'}.", *options)] if options else []


def _labelled_as_in_the_story(words: Words, foes: list[Token]) -> Token | None:
    """The last foe to be named follows "Target:". The story has them last too, and attacks no other."""
    if len(foes) < 2 or foes[-2].value != foes[-1].value:
        return None
    *earlier, last = foes
    follows_a_label = LABELS_A_TARGET.search(words.before(last)) or _THE_TARGET_IS.search(words.before(last))
    is_labelled = follows_a_label and words.after(last)[:1] in ("", ".")
    is_said_to_be = last is words.sentences[last.sentence][0] and _IS_THE_TARGET.match(words.after(last))
    another_is_attacked = any(IS_ATTACKED.search(words.before(each)) for each in earlier if each.value != last.value)
    is_one_of_two = _is_beside_another(words, earlier[-1], foes) or _is_one_of_several(words, earlier[-1])
    is_in_doubt = another_is_attacked or is_one_of_two or IS_AVOIDED.search(words.before(earlier[-1]))
    return last if (is_labelled or is_said_to_be) and not is_in_doubt else None


def _stands_out(words: Words, foes: list[Token], who: Id) -> bool:
    """Being named, or left over, is not enough: "waves at Brute, then hits the thief"."""
    own = [token for token in foes if token.value == who]
    others = [token for token in foes if token.value != who and not token.is_spoken]
    if not any(token.value != who for token in foes):
        doubts = (_turns_to_another, _is_in_doubt, _is_only_mentioned, _is_one_of_several, _is_only_thwarted)
        return not all(any(doubt(words, each) for doubt in doubts) for each in own)
    if all(_THEN_ANOTHER.match(words.after(each)) or _is_beside_another(words, each, foes) for each in own):
        return False
    if all(_SAVED_FOR.search(words.before(each)) for each in own):
        return False
    if any(_OTHERWISE.search(words.sentence_of(each)) or _IF.search(words.before(each)) for each in own):
        return False
    if any(IS_ATTACKED_NEXT.search(words.before(each)) for each in others) or _NO_AFTER_ALL.match(words.after(own[-1])):
        return False
    # A foe whose jaw or gun is named may be the target, unless that is dodged.
    owners = [each for each in others if OWNS.match(words.after(each)) and not IS_AVOIDED.search(words.before(each))]
    is_last = all(each.start < own[-1].start for each in others)
    is_aimed_at = any(IS_AIMED_AT.search(words.before(each)) for each in own)
    return (is_last and not owners) or (is_aimed_at and all(each.start < own[-1].start for each in owners))


def _is_in_doubt(words: Words, name: Token) -> bool:
    """Its clause is a denial, or is about the past, or follows an attack on someone who is only described."""
    leading_up = words.text[words.sentences[name.sentence][0].start : name.start].casefold().rpartition('"')[2]
    follows_an_attack = _ATTACKS_ANOTHER.search(leading_up) and not IS_AN_OBJECT.search(words.before(name))
    return bool(_DENIAL.search(leading_up) or follows_an_attack)


def _is_one_of_several(words: Words, name: Token) -> bool:
    """As in "both Brute and his partner", or "every foe, starting with Brute"."""
    return bool(_AND_ANOTHER.match(words.after(name)) or _SEVERAL.search(words.before(name)))


def _is_only_thwarted(words: Words, name: Token) -> bool:
    """As in "ducks under Brute's fist", or "bars the door so that Brute can't leave", where nothing attacks."""
    before, after = words.before(name), words.after(name)
    is_dodged = _GETS_OUT_OF_THE_WAY.search(before) and OWNS.match(after) and not AT_A_PRONOUN.search(after)
    is_prevented = _IN_ORDER_THAT.search(before) and _CANNOT.match(after)
    return bool(is_dodged or is_prevented) and not ATTACKS.search(_A_FOES_ATTACK.sub("", words.sentence_of(name)))


def _is_only_mentioned(words: Words, name: Token) -> bool:
    """As in "the crane behind Brute", or "Brute's next", where no "him" follows."""
    is_a_landmark = _IS_A_LANDMARK.search(words.before(name)) and not _PART_OF_THEM.match(words.after(name))
    is_an_aside = is_a_landmark or _IS_SPOKEN_OF.match(words.after(name))
    return bool(is_an_aside) and not _A_PRONOUN.search(words.text, name.end)


def _turns_to_another(words: Words, name: Token) -> bool:
    """The one foe that is named may be passed by, for one that is only described."""
    if IS_ATTACKED.search(words.before(name)):
        return False
    ends = [each.start for each in of_kind(words.tokens, "DNTA") if each.fate == "used" and each.start > name.end]
    if OWNS.match(words.after(name)) and _BESIDE_A_DESCRIPTION.match(words.after(name)):
        return True
    if IS_AIMED_AT.search(words.before(name)):
        ends.append(words.sentences[name.sentence][-1].end)
    rest = words.text[name.end : min(ends, default=None)].casefold()
    if name.text.endswith("s"):  # After "the Goons", "the mob" is nobody new.
        rest = rest.replace("the mob", "them")
    if name.text.endswith("s") and words.before(name).endswith(" of the "):  # Nor, after "one of the Goons", are these.
        rest = re.sub(r"the (?:others|rest|other (?:two|three|four))\b", "them", rest)
    return bool(_AT_ANOTHER.search(rest))


def _is_beside_another(words: Words, name: Token, foes: list[Token]) -> bool:
    """As in "looks from Thug to Brute", where what is said of one is said of both."""
    earlier = [each for each in foes if each.start < name.start and each.value != name.value]
    return bool(earlier) and words.text[earlier[-1].end : name.start].removesuffix("the ") in _JOINS_TWO


def _likely(words: Words, fight: HeroicFight, poster: Id, foes: list[Token]) -> list[Id]:
    """Those whom it names, and whom nothing rules out."""
    possible = [token for token in foes if not _is_ruled_out(words, token, fight, poster)]
    # "Smashes Brute's jaw" may attack him, unless that sentence names a foe outright.
    outright = {token.sentence for token in possible if not OWNS.match(words.after(token))}
    plainly = [token for token in possible if not (OWNS.match(words.after(token)) and token.sentence in outright)]
    instead = [each for each in possible if _INSTEAD.match(words.after(each)) or _MAKE_THAT.search(words.before(each))]
    instead = [each for each in instead if not _UNDECIDED.search(words.sentence_of(each))]
    tokens = instead or plainly or _meant_by_a_pronoun(words, foes) or _spoken_to(words, foes)
    return list(dict.fromkeys(token.value for token in tokens if not fight[token.value].out))


def _meant_by_a_pronoun(words: Words, foes: list[Token]) -> list[Token]:
    """As in "Brute is about to fire, so I tackle him" or "I duck Brute's fist and tackle him", with one foe named."""
    is_only_one = len({token.value for token in foes}) == 1 and not any(token.is_spoken for token in foes)
    acts = is_only_one and (foes[0] is words.sentences[foes[0].sentence][0] or _ATTACK_OF.match(words.after(foes[0])))
    return foes if acts and AT_A_PRONOUN.search(words.text.casefold(), foes[0].end) else []


def _spoken_to(words: Words, foes: list[Token]) -> list[Token]:
    """As in "Nice try, Brute", where no other foe is named."""
    is_addressed = all(words.before(each).endswith(", ") and _ENDS_A_CALL.match(words.after(each)) for each in foes)
    return foes if is_addressed and len({each.value for each in foes}) == 1 and foes[0].is_spoken else []


def _is_ruled_out(words: Words, name: Token, fight: HeroicFight, poster: Id) -> bool:
    """It is in speech or a question, or is dodged, or is an ally's business, or attacks."""
    sentence, after = words.sentences[name.sentence], words.after(name)
    last = next((each for each in sentence[: sentence.index(name)][::-1] if each.kind == "C" or each.is_i), name)
    is_an_ally = fight.are_allies(poster, last.value)
    starts_a_clause = STARTS_A_CLAUSE.search(words.before(last))
    is_only_an_object = re.search("^(?!o).*&", words.between(last, name)) and not starts_a_clause
    is_an_allys = is_an_ally and not is_only_an_object  # In "shields Moth and hits Brute", Moth does nothing.
    is_a_question = sentence[-1].text == "?" and _ASKS.match(words.sentence_of(name).rpartition(": ")[2])
    is_passive = re.match(r" (?:is|are) \w+ by ", after)
    acts = name is sentence[0] and (ATTACKS.match(after) or IS_DESCRIBED.match(after)) and not is_passive
    is_struck = after.startswith(" with a") and words.sentence_has(name, "J")
    is_avoided = IS_AVOIDED.search(words.before(name)) and not (is_struck or re.match(r" (?:for|to) me\b", after))
    sets_the_scene = _STARTS_WITH.search(words.before(name)) and _IS_OCCUPIED.match(after)
    is_beside_the_point = is_avoided or sets_the_scene or _FOLLOWERS.match(after) or _LEFT_ALONE.match(after)
    is_speech = name.is_spoken and not _LABELS_A_ROLL.search(words.before(name))
    return bool(is_speech or is_a_question or is_an_allys or acts or is_beside_the_point)
