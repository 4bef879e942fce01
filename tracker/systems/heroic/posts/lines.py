"""A paste's lines without their markup, with what is quoted or struck out marked."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from tracker.language.markup import LIST_NUMBER, STRUCK_OUT, plain_line, plain_lines
from tracker.systems.heroic.posts import forms, headings, quotes, tables, wrapping
from tracker.systems.heroic.posts.headings import HAS_DICE
from tracker.systems.heroic.posts.noise import ABOVE_A_SIGNATURE
from tracker.systems.heroic.posts.phrases import SOUNDS_LIKE_A_POST
from tracker.systems.heroic.posts.spelling import LONG_DASH, spelled_out, tidied
from tracker.systems.heroic.posts.story import LOWEST_LIKELY_TOTAL

BOT_IN_A_NAME = re.compile(r"(?i)(?:BOT|APP)\b|avrae|dice|cortexpal|sidekick|roller|rpbot|gameserv|rollem|rollme")
_ORIGINAL_MESSAGE = re.compile(r"(?i)-{3,} ?original message")
# A mail program starts a quote at the margin. These arrows are the writer's own.
_SET_IN = re.compile(" {2,}>> ")
# Above a signature. It would pass for markup.
_RULE_OF_UNDERSCORES = re.compile("(?:<p>)?_{3,}(?:</p>|<br>)?")
_QUOTE_TAG = re.compile(r"(\[/?quote\b[^\]]{0,200}\])", re.IGNORECASE)
_ROLLER_TAG = re.compile(r"(?i)\[/?(?:dice|roll[0-9v]*)(?:=[^\]]{0,200})?\]")
# [spoiler=Mental attack], or [dice=Team]
_TITLED_TAG = re.compile(r'(?i)\[(?:spoiler|sblock|ooc|(?P<roller>dice|roll[0-9v]*))="?(?P<title>[^\]"]{1,200})"?\]')
_ONLY_DICE = re.compile(r"[0-9]?d[0-9]{1,2}(?: ?\+ ?[0-9]?d[0-9]{1,2})+")
_TITLE_MATTERS = re.compile(rf"(?i){SOUNDS_LIKE_A_POST.pattern}|\b(?:mental|emotional|complication|asset|push|stunt)\b")
# The dice as they were asked for, where the roller prints them again: [dice]1d8[/dice] 1d8 ⇒ 6
_ECHOED = re.compile(r"(?i)([0-9d +]{3,60})\[/dice\](?= ?\1)")
_DICE_IN_A_TAG = re.compile(r"(?i)\[(?:dice|roll)=([0-9]*d[0-9]+)\](?=[0-9, ]+\[/)")
# A bot's answer, with no words: "> 3, 8, 5", or ":game_die: 3, 8, 5"
_ONLY_FACES = re.compile(r"(?:> (?::\w+:)?|:game_die:(?=.*,))[^a-zA-Z0-9]*([0-9][0-9, ]*)")
# The marks are private-use characters while markup is taken off, since that refuses control characters.
_BRACKETS = str.maketrans("\ue001\ue002\ue003\ue004", "\x01\x02\x03\x04")


class Line(NamedTuple):
    raw: str
    plain: str
    """Without markup. What is quoted or struck out is between control characters."""


def _answered_mail(lines: list[str]) -> set[int]:
    """The lines from an "Original Message" rule on. The next heading is that mail's, and a second ends it."""
    found, headings_to_go = set(), 0
    for number, line in enumerate(lines):
        if number and _ORIGINAL_MESSAGE.match(line):  # At the very start, it is the mail that is meant.
            headings_to_go = 2
        elif headings_to_go and headings.in_raw(line):
            headings_to_go -= 1
        if headings_to_go:
            found.add(number)
    return found


def lines_of(pasted: str, *, has_quotes: bool = True) -> Iterator[Line]:
    depth, raw_lines = 0, list(wrapping.as_typed(pasted, headings.in_raw))
    answered, last_with_words = _answered_mail(raw_lines), ""
    unmarked = {*quotes.repeated_lines(raw_lines), *quotes.indented_lines(raw_lines)}
    as_posts, last_item = dict(tables.rows_as_posts(raw_lines)), 0
    for number, raw in enumerate(raw_lines):
        pieces, above, last_with_words = [], last_with_words, raw.strip() or last_with_words
        if (faces := _ONLY_FACES.fullmatch(raw.strip())) and HAS_DICE.search(above) and not above.startswith(">"):
            yield Line(raw, f"Result: {plain_line(faces[1])}")
            continue
        is_quoted = number in answered or (has_quotes and raw.lstrip().startswith(">") and not _SET_IN.match(raw))
        is_quoted = is_quoted or number in unmarked
        if _RULE_OF_UNDERSCORES.fullmatch(raw.strip()):
            yield Line(raw, ABOVE_A_SIGNATURE)
            continue
        for at, piece in enumerate(
            _QUOTE_TAG.split(re.sub("[\ue001-\ue004]", "", as_posts.get(number, wrapping.unwrapped(raw))))
        ):
            if at % 2:
                is_the_rollers = not depth and BOT_IN_A_NAME.search(piece)  # It is the player's own roll.
                depth = max(0, depth + (-1 if piece[1] == "/" or is_the_rollers else 1))
            elif piece.strip() and (depth or is_quoted):
                pieces.append(f"\ue001{piece}\ue002")
            else:
                pieces.append(STRUCK_OUT.sub(_struck, piece.removeprefix("> ")))
        last_item, plain = _without_a_list_number(_without_markup("".join(pieces)), last_item)
        yield Line(raw, _in_usual_forms(plain).translate(_BRACKETS))


def _without_markup(line: str) -> str:
    untagged = _without_tags(forms.with_separators(line))
    return " ".join(plain_lines(LONG_DASH.sub(" - ", untagged))).strip()


def _in_usual_forms(plain: str) -> str:
    """Dice, fields and habits of typing are each rewritten in the one form that the later steps know."""
    tidy = tidied(tables.row_of_dice(plain))
    return spelled_out(forms.as_sentences(tidy))


def _without_a_list_number(plain: str, last_item: int) -> tuple[int, str]:
    """With the number of the last item. The 14 of "14. Effect d8" is a total, unless an item 13 came before it."""
    item = LIST_NUMBER.match(plain)
    number = int(item[0].rstrip(".) ")) if item else 0
    is_an_item = item and (number < LOWEST_LIKELY_TOTAL or number == last_item + 1)
    return (number, LIST_NUMBER.sub("", plain)) if is_an_item else (last_item, plain)


def _without_tags(text: str) -> str:
    """Those of rollers and spoilers. Their titles stay if they give a roll's dice, its trait or what it is for."""

    def title(tag: re.Match[str]) -> str:
        if tag["roller"] and _ONLY_DICE.fullmatch(tag["title"]) and not HAS_DICE.search(text, tag.end()):
            return f" {tag['title']} "
        names_a_die = tag["roller"] and not re.search("[0-9]", tag["title"])
        return f" ({tag['title']}) " if names_a_die or _TITLE_MATTERS.search(tag["title"]) else tag[0]

    return _ROLLER_TAG.sub(" ", _TITLED_TAG.sub(title, _DICE_IN_A_TAG.sub(r"\1: ", _ECHOED.sub("", text))))


def _struck(match: re.Match[str]) -> str:
    """A dice bot strikes out the faces that it does not add: a 1, or any in a list."""
    struck = match[2] or match[3] or ""
    before, after = match.string[: match.start()].rstrip(), match.string[match.end() :].lstrip()
    is_listed = struck.isdigit() and before.endswith(tuple("([{,+")) and after.startswith(tuple(")]},+"))
    return struck if struck == "1" or is_listed else f"\ue003{struck}\ue004"
