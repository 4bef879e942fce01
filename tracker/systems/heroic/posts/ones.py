"""A player buys a 1 that the Watcher has rolled, in their post or after it."""

import re

from events.base import Id
from tracker.language.words import quote
from tracker.prose import when
from tracker.systems.heroic.posts.tokens import ANSWERED, Token, Words, of_kind
from tracker.systems.heroic.state import DOOM, HeroicFight

_A_POINT = r"(?:an?|1|one|my) (?:pp|plot point)"
# "Spend a PP to buy Brute's 1 from last round", or "buying that opportunity (1 PP)"
_BUYS = re.compile(
    rf"(?i)(?:\b(?:spend|pay|us)\w* {_A_POINT} to )?\b(?:buy(?:ing)?|activat(?:e|ing)) (?:[\w'.-]+ ){{0,4}}?"
    r"(?:opportunit(?:y|ies)|hitch(?:es)?|(?<!buy )(?<!buying )1s?(?! (?:more|extra|pp|plot))|(?<='s )ones?)\b"
    rf"(?: (?:from|of) (?:last|this) (?:round|turn))?(?: (?:for |with |\(){_A_POINT}\)?)?"
)
# What leads up to it, where they surely do
_I_DO = re.compile(r"\W*(?:(?:oh|ooh|ok|yes|and|also|ooc)\W+)*(?:(?:i|i'll|i'm|will|i'd like to|gonna|going to) )*")
_SEVERAL = re.compile(r"(?i)\b(?:both|all|two|three|[23]|1s|ones|opportunities|hitches)\b")
_NONE = "no"


def bought(words: Words, fight: HeroicFight, poster: Id) -> list[str]:
    """The commands for that. Its words are taken out, so that the foe is no target and the point buys nothing else."""
    for_sale = {post.who: post.opportunities for post in fight.recent_posts if fight.pays_in_doom(post.who)}
    for_sale = {who: count for who, count in for_sale.items() if count}
    commands = []
    for phrase in _BUYS.finditer(words.text) if for_sale and not fight.pays_in_doom(poster) else ():
        tokens = [token for token in words.tokens if token.start in range(*phrase.span()) and token.kind != "."]
        is_an_offer = re.search(r"\b(?:you|watcher|gm)\b[^.!?]*$", words.before(tokens[0]))
        if not (is_an_offer or any(token.is_spoken for token in tokens)):
            commands += _command(words, fight, poster, tokens, for_sale)
            words.erase(tokens)
    return commands


def _is_plain(words: Words, phrase: list[Token]) -> bool:
    """Its sentence says that they buy one now, and nothing else leads up to that."""
    sentence = words.sentences[phrase[0].sentence]
    leading_up = words.text[sentence[0].start : phrase[0].start].casefold()
    is_in_doubt = sentence[-1].text == "?" or re.match(r" (?:next|later)", words.after(phrase[-1]))
    return bool(_I_DO.fullmatch(leading_up)) and not (is_in_doubt or _SEVERAL.search(words.said(phrase)))


def _has_bought_one(fight: HeroicFight, poster: Id) -> bool:
    """The GM may have typed it already."""
    post = fight.post_by(poster)
    return bool(fight.opportunities_held.get(poster) or (post and post.declared.opportunities_used))


def _command(words: Words, fight: HeroicFight, poster: Id, tokens: list[Token], for_sale: dict[Id, int]) -> list[str]:
    named = [token.value for token in of_kind(tokens, "C")]
    sellers = named if named and set(named) <= for_sale.keys() else list(for_sale)
    options = {
        f"{count} of {fight.name_of(who)}'s": (who, count) for who in sellers for count in range(1, for_sale[who] + 1)
    }
    if (
        _is_plain(words, tokens)
        and not _has_bought_one(fight, poster)
        and len(sellers) == 1
        and set(named) <= set(sellers)
    ):
        words.use(tokens)
        answer = next(iter(options))
    else:
        what = "one more 1" if _has_bought_one(fight, poster) else "a 1"
        answer = words.ask(tokens, f"It says {{}}. Do they buy {what}, for 1 PP?", *options, _NONE)
    if answer == _NONE:
        words.pass_over(tokens, ANSWERED)
        return []
    who, count = options[answer]
    seller = fight.gm_name_in_commands if who == DOOM else fight[who].name
    return [f"opportunity {quote(seller)} by={quote(fight[poster].name)}{when(count > 1, f' count={count}')}"]
