"""Reads a player's pasted post. What is unclear gets a question, never a guess."""

import re
from collections import Counter
from collections.abc import Iterable

from events.base import Id
from events.names import name_key, plain_characters
from tracker import limits
from tracker.fight.posts import Reader, Reading
from tracker.fight.state import Combatant
from tracker.language.words import quote
from tracker.prose import listed, when
from tracker.systems.heroic import dice, notation, turns
from tracker.systems.heroic.sheet import STRESSES
from tracker.systems.heroic.state import HeroicFight
from tracker.text import clean

_QUOTE_TAG = re.compile(r"(\[/?quote\b[^\]]{0,200}\])", re.IGNORECASE)
_STRUCK = re.compile(r"(?is)\[(s|strike|del)\].{0,1000}?\[/\1\]|~~.{0,1000}?~~")
_MARKUP = re.compile(r"(?m)^ {0,3}>.*$|\[/?(?![dD][0-9])[A-Za-z]{1,12}(?:=[^\]]{0,200})?\]|https?://\S+|[*_`~|]")
# d8*2 and 2*d8, whose star is no emphasis
_STAR_FOR_TIMES = re.compile(r"(?i)(?<=[0-9])(?:\*(?=d?[0-9])| \* (?=d?[0-9]))")
_WORD = re.compile(r"\w+|\S")
_HARM = r"(?:(?:physical|mental|emotional)(?: stress)?|complication|asset)"
_BESIDE_A_DIE = re.compile(rf"(?i)d[0-9]{{1,2}} \(?{_HARM}|{_HARM}\)?[ (:-]{{0,3}}[0-9]?d[0-9]")
_DEFENDS = re.compile(r"(?i)\b(?:defend|defen[cs]e|dodg|shields? X|protect|block)")
_POINT = r"(?:\b[0-9]?pps?|\bplot points?)\b"
_REFUSES = re.compile(r"(?i)\b(?:not|no|never|cannot)\b|n['\u2019]t\b")


def own_words(post: str) -> str:
    """Without markup, what was struck out, and the earlier posts that it quotes."""
    depth, kept = 0, []
    for at, piece in enumerate(_QUOTE_TAG.split(post)):
        if at % 2:
            depth = max(0, depth + (-1 if piece[1] == "/" else 1))
        elif not depth:
            kept.append(piece)
    return _MARKUP.sub(" ", _STRUCK.sub(" ", _STAR_FOR_TIMES.sub("x", "\n".join(kept))))


def _keys(words: Iterable[str]) -> tuple[str, ...]:
    return tuple(map(name_key, words))


def _mentions(fight: HeroicFight, text: str) -> tuple[str, list[tuple[int, Combatant]]]:
    """Blanks out names, whose digits are no dice, and says where each first stood."""
    names = {_keys(_WORD.findall(plain_characters(each.name))): each for each in fight.combatants.values()}
    surnames = _unique_surnames(fight)
    lengths = sorted(set(map(len, names)), reverse=True)
    words = list(_WORD.finditer(text))
    keys = _keys(word[0] for word in words)
    found: dict[Id, tuple[int, Combatant]] = {}
    at = 0
    while at < len(words):
        name = next((keys[at : at + length] for length in lengths if keys[at : at + length] in names), ())
        following = at + (len(name) or 1)
        if named := names.get(name) or surnames.get(words[at][0]):
            start, end = words[at].start(), words[following - 1].end()
            found.setdefault(named.id, (start, named))
            text = text[:start] + "X" * (end - start) + text[end:]
        at = following
    return text, list(found.values())


def _unique_surnames(fight: HeroicFight) -> dict[str, Combatant]:
    """These count only as they are capitalised: "dread" is not Mr. Dread."""
    surnames = [(each.name.rpartition(" ")[2], each) for each in fight.combatants.values()]
    uses = Counter(surname for surname, _ in surnames)
    return {surname: each for surname, each in surnames if uses[surname] == 1 and surname.isalpha()}


def _payments(text: str, questions: list[str]) -> list[str]:
    flags = []
    for sentence in re.split(r"[.!?;\n]", text):
        if not re.search(rf"(?i){_POINT}|\bpay\b", sentence):
            continue
        terms = [
            flag
            for flag, cue in (("pay", r"react|behind|beaten|lower"), ("pay-tie", r"\btied?\b"))
            if re.search(cue, sentence, re.I)
        ]
        if terms and not _REFUSES.search(sentence):
            flags += terms
        elif terms == ["pay"] and not re.search(r"(?i)\b(?:if|unless|but)\b", sentence):
            flags.append("no-pay")
        elif re.search(f"(?i){_POINT}", sentence):
            questions.append("It speaks of Plot Points. What are they for? Add pay or push, or use `buy` afterwards.")
    return flags


def read(fight: HeroicFight, post: str) -> Reading:
    limits.within(len(post), limits.LINE, "characters in a post")
    text, mentions = _mentions(fight, own_words(plain_characters(clean(post))))
    written = notation.read(text)
    questions, options, shown = written.questions, [], []
    if written.pool:
        earned = when(written.earned, f" +{written.earned}PP")
        options.append(f'pool="{dice.names(written.pool)}{earned}"')
        shown.append(f"pool {dice.names(written.pool)}")
    if written.faces:
        _rolled(written, options, shown)
    elif written.total is not None:
        options.append(f"total={written.total}")
        if written.effects:
            options.append(f"effect={','.join(map(dice.name, written.effects))}")
        shown += [f"total {written.total}", f"effect {dice.names(written.effects) or 'none'}"]
    elif written.effects or not written.pool:
        questions.append(
            "What is the total?" if written.effects else "There is no pool and no total. What do they roll?"
        )
    if written.earned:
        shown.append(f"{written.earned} PP earned")
    options += [*_harm(written.rest, questions), *_payments(written.rest, questions)]
    names, unclear = _poster_and_target(fight, text, mentions)
    return Reading(READER.verb, names, " ".join(options), ", ".join(shown), questions, unclear)


READER = Reader("post", read)


def _harm(text: str, questions: list[str]) -> list[str]:
    """Beside a die, these words name a trait in the pool rather than what the effect is for."""
    text = _BESIDE_A_DIE.sub(" ", text)
    kinds = [kind for kind in STRESSES if re.search(rf"\b(?:{kind}|(?i:{kind} stress))\b", text)]
    if len(kinds) > 1 or re.search(r"(?i)\b(?:complication|asset|recover\w*)\b", text):
        questions.append("What is the effect for? Add as=NAME, and `asset` or `recover` if it is one.")
    return [f"as={kind}" for kind in kinds[:1]]


def _rolled(written: notation.WrittenDice, options: list[str], shown: list[str]) -> None:
    rolled = list(zip(written.pool, written.faces, strict=True))
    choices = [dice.choose(rolled, len(written.effects) or 1, prefer_effect=prefer) for prefer in (False, True)]
    fitting = [
        choice
        for choice in choices
        if written.total in (None, choice.total(rolled))
        and sorted(written.effects) in ([], sorted(choice.effects(rolled, len(written.effects))))
    ]
    choice = (fitting or choices)[0]
    if not fitting:
        written.questions.append(
            "The stated total or effect is not the best that the faces give. Which dice do they choose?"
        )
    options.append(f"faces={','.join(map(str, written.faces))}{when(choice is not choices[0], ' prefer=effect')}")
    shown += [
        f"faces {' '.join(map(str, written.faces))}",
        f"total {choice.total(rolled)}",
        f"effect {dice.names(choice.effects(rolled, 1))}",
    ]


def _poster_and_target(fight: HeroicFight, text: str, mentions: list[tuple[int, Combatant]]) -> tuple[str, list[str]]:
    """The poster is whoever the post starts with. An NPC's name there has to be a heading."""
    first = [(at, each) for at, each in mentions[:1] if not text[:at].strip()]
    posters = [each for at, each in first if not each.npc or re.match(r"X+[ \t]*[:\n]", text[at:])]
    if len(posters) != 1:
        return "", ["Whose post is it, and who is the target?"]
    foes = [each.name for _, each in mentions if each.side_key != posters[0].side_key and each.standing]
    poster = quote(posters[0].name)
    if posters[0].id in turns.reacting(fight):
        return poster, []
    if len(foes) == 1 and not _DEFENDS.search(text):
        return f"{poster} {quote(foes[0])}", []
    return poster, [f"Who is the target? It names {listed(foes) or 'no foe'}. Without one, it is a defence."]
