"""Reads the dice of a typed `pool=`, where there is no fight to take names from."""

import re

from tracker import limits
from tracker.language.questions import Asker
from tracker.systems.heroic.notation import WrittenDice
from tracker.systems.heroic.posts import leftovers, rewording, rolls
from tracker.systems.heroic.posts.listing import sizes_of
from tracker.systems.heroic.posts.spelling import spelled_out
from tracker.systems.heroic.posts.tokens import Lexicon, Words

_LEXICON = Lexicon()


def read_typed(text: str) -> WrittenDice:
    limits.within(len(text), limits.LINE, "characters in a pool")
    asker = Asker()
    words = Words(" ".join(spelled_out(text).replace(";", ",").split()), asker, _LEXICON)
    speaks_of_doom = bool(words.unsettled("M"))
    rewording.reword(words, most_of_a_size=limits.NUMBER)
    earnings = words.find(r"\+NP")
    for run in earnings:
        words.use(run)
        words.drop(run)
    roll = rolls.read(words, is_typed=True)
    words.pass_over([token for token in words.unsettled("N") if re.match(" [a-z]{3}", words.after(token))], "a label")
    leftovers.ask(words, roll)
    labels = [
        token for token in words.tokens if token.kind in "wGSJWFXPUYZ" or (token.kind, token.fate) == ("N", "passed")
    ]
    return WrittenDice(
        sizes_of(roll.pool),
        roll.faces,
        earned=sum(run[1].value for run in earnings),
        says_more=speaks_of_doom or roll.total is not None or bool(roll.effects),
        questions=[question.text for question in asker.open],
        other_words=[token.text for token in labels],
    )
