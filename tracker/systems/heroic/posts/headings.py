"""What starts a message on a forum page, in a chat log, or among e-mails."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby, takewhile

from tracker.language.markup import plain_line
from tracker.systems.heroic.posts.noise import BUTTONS, DATE, SHORT_DATE, TIME, WHEN
from tracker.systems.heroic.posts.phrases import SOUNDS_LIKE_A_POST
from tracker.systems.heroic.posts.spelling import LONG_DASH
from tracker.systems.heroic.posts.tokens import any_of, is_a_game_word, phrase_of

# A letter of a name. A full stop may be one too, as in "Dr. Quick" or "sam.k".
OF_A_NAME = (
    r"(?:[^:.!?]|\.(?=\w)|(?-i:(?<=\b[A-Z])|(?<=\b[A-Z][a-z])|(?<=Mrs|Sgt|Cpl|Gen|Col|Rev|Doc)|(?<=Prof|Capt))\.)"
)

_FROM = re.compile(r"from: (?P<who>.{1,200})$", re.IGNORECASE)
_OF_A_MAIL = re.compile("(?i)(?:from|to|cc|subject|date|sent): ")

_HEADINGS = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        r"\| ?(?P<who>[^|]{1,60}?) ?\|$",
        _FROM.pattern,
        rf"[\[(]?{WHEN}[\])]?(?: -)? (?:<@?)?(?P<who>[^:<>]{{1,60}})(?:>|:(?![0-9]))",
        rf"[\[(]?{WHEN}[\])]? \* (?P<who>\S+)(?= )",
        rf"[\[(]?{WHEN}[\])]? (?P<who>(?:-!- |(?=.* has (?:joined|left|quit)|topic ))\S+).*",
        rf"\[ ?- ?\] ?(?P<who>.{{1,60}}?) -?[0-9]+ points? {WHEN}\*?$",
        r"#[0-9]+ (?:· )?(?P<who>[^:·]{1,40}?)(?: says:| ·.*)$",
        r"@(?P<who>[^:·]{1,40}) · [0-9]{1,2}[smhd]$",
        r"<@?(?P<who>[^<>]{1,60})>",
        r"\((?:to [^()]{1,40}\)|from) (?P<who>[^():]{1,60})\)?:",
        rf"\[{WHEN}\] (?P<who>(?:(?![0-9]){OF_A_NAME}){{1,40}})$",
        rf"(?P<who>{OF_A_NAME}{{1,60}}) wrote on [^\n]{{1,40}}:$",
        r"(?:(?:post|reply|message) #?[0-9]+,? (?:by|from):?|post(?:ed)? by:?|#[0-9]+) "
        rf"(?P<who>(?:(?![»·,]|(?<= )[0-9]+[^0-9]){OF_A_NAME}){{1,60}})"
        r"(?:, \w+(?: \w+){0,2})?$",
        rf"(?:#[0-9]+ )?(?:post(?:ed)? ?)?by:? (?P<who>.{{1,60}}?)(?: [»·-]| on|,) ?{WHEN}.*$",
        rf"(?P<who>(?:(?!{WHEN}){OF_A_NAME}){{1,60}}?)(?: ?[·•,-]+| posted| on)? ?\[?{WHEN}\]?$",
        rf"(?P<who>[^:]{{1,60}}?) [·•-] {DATE},? (?:at )?{TIME}$",
    )
]
_NOBODY = re.compile(r"(?i)at|on|date:?|sent:?|posted|joined|join date|last edited|\W*|[0-9]{1,2}(?:\W[0-9]{1,2})?")
# Or a total, or a list of traits
HAS_DICE = re.compile(
    r"(?i)(?<![a-z])d(?:[468]|1[02])|\b(?:total|defen\w+ only)\W{1,3}(?:\w+ )?[0-9]"
    r"|(?-i:\b(?:Solo|Buddy|Team)(?: ?[,+/] ?[A-Z]| \(?(?:6|8|10)\b))|\baffiliation:"
)

# In a byline: "Mar 3, 2025", "- Today at 9:14 PM", or a date with its post's number
_ONLY_A_DATE = re.compile(
    rf"(?i)(?P<number>#[0-9]+ )?(?:posted:? |- )?(?:{WHEN}|{SHORT_DATE})(?: \(edited\)| post subject:.*)?"
    r"(?P<last>,? #[0-9]+)?"
)
# A user's name or title. It ends no sentence, and has nothing of a roll.
_OF_A_BYLINE = re.compile(
    r"(?i)(?!.*(?:d[0-9]|\b(?:total|effect|react|pay|spend|pps?|stress|mental|emotional|physical|target)\b))"
    r"(?=[\w\"(])(?:\S+ ){0,4}\S*[^\s.,?:]"
)
_ABOUT_A_USER = re.compile(r"(?i)(?:to|cc|location|pronouns):.*|(?:joined|join date|messages|posts)\b.{0,30}|•")
_ENDS_A_POST = re.compile(rf"(?i)|{BUTTONS}|reactions: .*")
_ONLY_A_NAME = re.compile(r"(?:[A-Z][\w.'-]*+ ?){1,3}(?<![.])")
_A_BOTS_BADGES = ("APP", "BOT")
_MOST_LINES_OF_A_BYLINE = 5
_SPEAKER = re.compile(r"([A-Z][a-z]+(?: [A-Z][a-z]*)?(?: \(GM\))?):(?! ?(?:[0-9]?d?[0-9]|$))")
_OF_A_FORM = re.compile(f"(?i){any_of('of_a_form')}")


def at_the_start_of(plain: str) -> re.Match[str] | None:
    heading = next(filter(None, (pattern.match(plain) for pattern in _HEADINGS)), None)
    if not heading:
        return None
    who = heading["who"].strip()
    return None if HAS_DICE.search(who) or SOUNDS_LIKE_A_POST.search(who) or _NOBODY.fullmatch(who) else heading


def in_raw(line: str) -> re.Match[str] | None:
    return at_the_start_of(plain_line(LONG_DASH.sub(" - ", line)))


def bylines(lines: Sequence[str]) -> Iterator[tuple[range, str]]:
    """Headings of several lines, as a forum sets them beside a post. Each comes with the user's name."""
    yield from _mail_headers(lines)
    for at, line in enumerate(lines):
        if not (date := _ONLY_A_DATE.fullmatch(line)):
            continue
        above = lines[max(0, at - _MOST_LINES_OF_A_BYLINE - 1) : at][::-1]
        start = at - len(list(takewhile(_is_of_a_byline, above[:_MOST_LINES_OF_A_BYLINE])))
        if start < at and (not start or _ENDS_A_POST.fullmatch(lines[start - 1])):
            yield range(start, at + 1), lines[start]
        elif (date["number"] or date["last"]) and any(map(_is_of_a_byline, lines[at + 1 : at + 2])):
            yield range(at, at + 2), lines[at + 1]
        elif start < at - 1 and lines[at - 1] in _A_BOTS_BADGES:
            yield range(at - 2, at + 1), " ".join(lines[at - 2 : at])
        elif start < at and _ONLY_A_NAME.fullmatch(lines[at - 1]):  # A chat has no gap between messages.
            yield range(at - 1, at + 1), lines[at - 1]


def _mail_headers(lines: Sequence[str]) -> Iterator[tuple[range, str]]:
    """Some mail programs put the subject above the sender."""
    for is_a_header, run in groupby(range(len(lines)), lambda at: bool(_OF_A_MAIL.match(lines[at]))):
        block = list(run)
        senders = [found["who"] for at in block if (found := _FROM.match(lines[at]))] if is_a_header else []
        if len(senders) == 1 and lines[block[0]].casefold().startswith("subject:"):
            yield range(block[0], block[-1] + 1), senders[0]


def speakers(lines: Sequence[str]) -> set[str]:
    """A virtual tabletop's log has only "Sam:" before a message, as a form has "Target:". "Alex (GM):" shows it."""
    labels = {label[1] for line in lines if (label := _SPEAKER.match(line))}
    if not any(label.endswith("(GM)") for label in labels):
        return set()
    return {label for label in labels if not (is_a_game_word(phrase_of(label)) or _OF_A_FORM.match(label))}


def _is_of_a_byline(line: str) -> bool:
    is_something_else = _ENDS_A_POST.fullmatch(line) or _ONLY_A_DATE.fullmatch(line) or at_the_start_of(line)
    return bool(_ABOUT_A_USER.fullmatch(line) or (_OF_A_BYLINE.fullmatch(line) and not is_something_else))
