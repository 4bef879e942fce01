"""Finds the name of a complication or an asset among a post's words."""

import re

from tracker import limits
from tracker.systems.heroic.posts.results import Effect
from tracker.systems.heroic.posts.tokens import Token, Words, any_of, of_kind

_FURTHEST_NAME = 200
"""Characters after its word. The search for it takes more than linear time."""
_TITLE = r"""[A-Z][\w'-]*(?: (?:(?:in|of|the|to|on|by|a|and|up) ){0,2}[A-Z][\w'-]*)*"""
_QUOTED = r"""(?<!\w)["']([^"']{1,60}|(?<=")[^"]{1,60})["'](?!\w)"""
_PLAIN_WORD = r"(?!d[0-9]|(?:an?|the|to|as|for|with|him|her|them|\w+self)\b)[a-z-]+"
# In lower case: "stuck", "stuck fast" or "stuck to the crane"
_PLAIN_NAME = rf"{_PLAIN_WORD}(?: {_PLAIN_WORD}){{0,2}}(?: (?:to )?the {_PLAIN_WORD})?"
_STARTS_A_CLAUSE = r"(?:(?<![^\n])|(?<=[.,!→] ))"
_UP_TO_ITS_WORD = r"(?:,? \(?[dD][0-9]+\)?)?(?:,? as an?(?: [dD][0-9]+)?)? \(?$"
# "Webbed" or Webbed Up, and perhaps its die
_TITLE_BEFORE = re.compile(rf"(?:{_QUOTED}|({_TITLE})){_UP_TO_ITS_WORD}")
# A tangled, d8 tangled or the tangled. But "stuck in the floor" and "the real one" may go on from something else.
_PLAIN_NAME_BEFORE = re.compile(
    rf"(?:(?:\b(?:an?|d[0-9]+) (?!extra|second)|{_STARTS_A_CLAUSE}(?=[a-z]+ed\b))({_PLAIN_NAME})"
    rf"|(?<!\b(?:in|to|on|of|by) )\bthe ({_PLAIN_WORD}))(?!,){_UP_TO_ITS_WORD}"
)
_FOR_WHOM = rf" (?:for|on|to) (?:(?:the )?{_TITLE}|him|her|it|them|(?:my|him|her)self)(?=[:,]| [(=-])"
_AFTER_ITS_WORD = rf"(?: [dD][0-9]+|{_FOR_WHOM})?"
# "Complication: Webbed", "a complication called webbed up", or 'a complication, "Webbed"'
_NAME_ANNOUNCED = re.compile(
    rf"{_AFTER_ITS_WORD}(?:(?::| [=>▸]|,? called| I'm calling|,? named| with (?:the )?name) \(?"
    rf"(?:({_TITLE})|({_PLAIN_NAME})(?=[.,)]|$| d[0-9]))|(?:[:,]| [-=]| \w+| I'm calling)? \(?{_QUOTED})"
)
# "A complication, Webbed". It may only be the next word of the post.
_TITLE_AFTER = re.compile(rf"{_AFTER_ITS_WORD}(?:,| -| of| is)? \(?({_TITLE})")
_NAME_LATER = re.compile(rf"(?::| -|\bcall(?:ing)?(?: it)?|\bcalled|\bnamed) ({_TITLE})\W*$")
_NAME_ON_A_FORM = re.compile(rf"(?m)\nName: ({_TITLE})$")
_RUNS_INTO_A_LABEL = re.compile(" (?:Total|Effect):$")
_CALL_IT = re.compile(rf"\b[Cc]all(?:ing)? it ({_TITLE})[.!]")
QUOTED_TITLE = re.compile(rf'"({_TITLE})"')
_MAKING = re.compile(r"^(?:(?:Mak|Creat|Inflict|Giv|Add|Put)\w+ (?:(?:an?|the) )?|NAME )")
# Before "Doc a High Ground"
_GIVING = re.compile(r"\b(?:giv|hand)\w+ (?:the )?$")
_NO_NAME = re.compile(
    r"(?i)(?:total|effect|name|(?:creat|inflict)\w*|i(?:'\w+)?|pp|d[0-9]+|the|an?|my|not?|none(?:\w+)?|please|sorry|ooc|'s)?"
)
# A title with a combatant, shown as @, at one end: "@ in a Bear Hug", or "Pinned on @"
_BESIDE_A_COMBATANT = re.compile(r"[^@]*@ (?:in )?an? ([^@]+)|([^@]+) on (?:the )?@")
_MAY_BE_A_VERB = re.compile(r"(?:(?<![^\n])|(?<=[.!? ] ))\w+(?<!ed) |(?<=: )\w+ing ")
_IS_A_HYPHEN = re.compile(r"(?<=[a-z])-[A-Za-z]{2}")
_TITLE_BEFORE_A_DIE = re.compile(rf'(?<!\w)({_TITLE})"? (?:at |\()?$')
_TITLE_AFTER_A_DIE = re.compile(rf""" (?:as |to be |becomes |for )?\(?["']?({_TITLE})(?<!')""")
# "d8: Pinned", or "d8 (Pinned)"
_SET_OFF_AFTER_A_DIE = re.compile(rf"(?:: | \()({_TITLE})(?=[.)\n]|$)")
# The "at Shadows" of "Jumping at Shadows"
_GOES_ON = re.compile(rf"(?: (?!complication|asset)[a-z]+){{1,2}} ({_TITLE})")
_AFTER_A_PRONOUN = (
    r"\b(?:(?<!roll )(?:him|her|them|it)(?: with| an?| to be)*|(?:s|is|re|are) now"
    r"|(?:it|s?he|they)(?:'s|'re| is| are)|[Ii]nflict\w*) [\"'\[]?"
)
_A_PARTICIPLE = r"(?<=[a-z,]) [\"']?(?=[A-Z][a-z]{2,}(?<!e)ed\b(?! by))"
_A_PLAIN_TITLE = re.compile(rf"\b(?=[A-Z][a-z]{{2}})(?!Watcher)({_TITLE})\b(?!:)")
_AFTER_A_NAME = re.compile(rf"(?: (?=[A-Z][a-z]+(?:ed|ing)\b)| (?:is|are|gets?|ends? up) )({_TITLE})")
# Beside a die, in lower case: "boxed in d8", or "d8 dazed"
_PLAIN_STATE = rf"\b(?!{any_of('of_a_roll')}|roll|stepp)([a-z]{{2,}}(?<!e)ed(?: {_PLAIN_WORD})?)"
_PLAIN_STATE_BEFORE, _PLAIN_STATE_AFTER = re.compile(rf"{_PLAIN_STATE} \(?$"), re.compile(rf" {_PLAIN_STATE}\b")
_A_STATE = re.compile(f"(?:{_AFTER_A_PRONOUN}|{_A_PARTICIPLE})({_TITLE})")


def _name_in(words: Words, title: re.Match[str]) -> str:
    """Capitals do not show where a name ends: a combatant has one too, and so has a verb that starts a sentence."""
    start, end = title.span(title.lastindex or 0)
    if label := _RUNS_INTO_A_LABEL.search(words.text, start, end + 1):
        end = label.start()
    written = masked = _MAKING.sub("", words.text[start:end])
    if _GIVING.search(words.text, max(0, start - 20), start):
        written = masked = written.split(" a ", 1)[-1]
    for combatant in (each for each in of_kind(words.tokens, "C") if each.end > start and each.start < end):
        masked = masked.replace(words.text[max(start, combatant.start) : min(end, combatant.end)], "@")
    if _NO_NAME.fullmatch(re.sub(r"@(?: and)?| ", "", masked)) or len(written) > limits.NAME:
        return ""
    if clear := _BESIDE_A_COMBATANT.fullmatch(masked):
        return clear[1] or clear[2]
    stands_before = title.end() > end  # After "Complication:", the name starts at once.
    if whole := _with_the_rest(words, written, start, end):
        return whole
    if not ("@" in masked or (stands_before and _MAY_BE_A_VERB.match(words.text, end - len(written), end))):
        return written
    parts = re.findall(_TITLE, masked if "@" in masked else written.partition(" ")[2])
    return words.ask([], f'What is the effect called? It says "{written}".', *dict.fromkeys([*parts, written]))


def _with_the_rest(words: Words, written: str, start: int, end: int) -> str:
    """If the name may go on past a small word. Brackets, or a label and the end of its line, show that it does."""
    rest = _GOES_ON.match(words.text, end)
    if not rest or any(token.kind != "w" for token in words.tokens if token.start in range(*rest.span(1))):
        return ""
    whole, following = written + rest[0], words.text[rest.end() : rest.end() + 1]
    is_enclosed = words.text.endswith(("(", ": "), 0, start) and following in (")", "\n", "")
    return whole if is_enclosed else words.ask([], f'What is the effect called? It says "{whole}".', whole, written)


def name_of(words: Words, token: Token, effects: list[Effect]) -> str:
    """Of a complication or an asset. It stands before or after that word, or is set off after the only effect die."""
    sentence, line = words.sentences[token.sentence], words.text[token.end : token.end + 100].partition("\n")[0]
    quoted = list(QUOTED_TITLE.finditer(words.text))
    ends_soon = sentence[-1].end - token.end < _FURTHEST_NAME
    before = (words.text, max(sentence[0].start, token.start - 100), token.start)
    after = (words.text, token.end, token.end + len(line))
    dice_ends = [effect.die.end for effect in effects if len(effects) == 1 and not effect.harm]
    titles = (
        _NAME_ANNOUNCED.match(*after),
        _if_plain(words, _TITLE_BEFORE.search(*before)),
        _if_plain(words, _TITLE_AFTER.match(*after)),
        _if_plain(words, _PLAIN_NAME_BEFORE.search(*before)),
        _NAME_LATER.search(words.text, token.end, sentence[-1].end) if ends_soon else None,
        quoted[0] if len(quoted) == 1 else None,
        _CALL_IT.search(words.text, token.end, token.end + _FURTHEST_NAME),
        _NAME_ON_A_FORM.match(words.text, token.end) if words.before(token) == "type: " else None,
        *(_if_plain(words, _SET_OFF_AFTER_A_DIE.match(words.text, end, end + limits.NAME)) for end in dice_ends),
    )
    return next(filter(None, (_name_in(words, title) for title in titles if title)), "")


def _if_plain(words: Words, title: re.Match[str] | None) -> re.Match[str] | None:
    """One that nothing announces is no name if it has only the game's words, such as Team or Pool."""
    span = range(*title.span(title.lastindex or 0)) if title else range(0)
    own = [token for token in words.tokens if token.start in span]
    return title if of_kind(own, "wUYZVKBHG") else None


def beside_a_die(words: Words, effect: Effect) -> tuple[list[Token], str]:
    """The Pinned of "effect d8 Pinned", or of "leaving him Pinned d8"."""
    for die in filter(None, (effect.die, effect.again)):
        sentence = [each for each in words.sentences[die.sentence] if not _IS_A_HYPHEN.match(words.text, each.start)]
        known = [each.end for each in sentence if each.end <= die.start and (each.fate or each.kind not in "wo&(")]
        start = max([sentence[0].start, die.start - limits.NAME, *known])
        after = _TITLE_AFTER_A_DIE.match(words.text, die.end, die.end + limits.NAME)
        for title in filter(None, (after, _TITLE_BEFORE_A_DIE.search(words.text, start, die.start))):
            tokens = [token for token in sentence if token.start in range(*title.span(1)) and token.kind != "C"]
            if tokens and all(token.kind in "wo&" and token.fate != "passed" for token in tokens):
                return tokens, _name_in(words, title)
    return [], ""


def unclaimed(words: Words, effects: list[Effect]) -> dict[str, Token]:
    """Titles that may be what a foe is left as: "leaving him Dazed", or any that follows "effect" in its sentence.

    Each has its first token.
    """
    with_a_die = {effect.die.sentence for effect in effects}
    plain = {each.start: each for each in words.unsettled("w") if not each.is_spoken or each.sentence in with_a_die}
    found = list(_A_STATE.finditer(words.text))
    found += filter(None, (_AFTER_A_NAME.match(words.text, name.end) for name in of_kind(words.tokens, "C")))
    for die in (effect.die for effect in effects):
        sentence = words.sentences[die.sentence]
        start = min(each.end for each in (die, *of_kind(sentence, "E")))
        found += _A_PLAIN_TITLE.finditer(words.text, start, sentence[-1].end)
        found += filter(None, [_PLAIN_STATE_BEFORE.search(words.text, max(0, die.start - limits.NAME), die.start)])
        found += filter(None, [_PLAIN_STATE_AFTER.match(words.text, die.end)])
    names = [title for title in found if title.start(1) in plain and not _NO_NAME.fullmatch(title[1])]
    return {title[1]: plain[title.start(1)] for title in names}


def starting_at(words: Words, tokens: list[Token]) -> list[str]:
    """The titles that start at one of these words, where that does not start its sentence."""
    found, end = [], 0
    for word in of_kind(tokens, "w"):
        may_start_one = word.start >= end and word is not words.sentences[word.sentence][0]
        if may_start_one and (title := _A_PLAIN_TITLE.match(words.text, word.start, word.start + limits.NAME)):
            targets = (each for each in of_kind(words.sentences[word.sentence], "C") if each.end == title.end())
            whom = next((rf" on (?:the )?{re.escape(each.text)}$" for each in targets), "$")
            found.append(re.sub(whom, "", title[1]))
            end = title.end()
    return found
