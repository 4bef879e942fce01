"""What a copied page holds beside a player's own words: quotes, signatures, dates, buttons and counts."""

import re
from collections.abc import Iterator

from tracker.fight.posts import Mark
from tracker.systems.heroic.posts.boxes import not_ticked
from tracker.systems.heroic.posts.faces import BOTS_SUM
from tracker.systems.heroic.posts.tokens import WAS_STRUCK_OUT, any_of

A_QUOTE, A_SIGNATURE, THE_PAGES_OWN = "a quote", "a signature", "the page's own"
AN_EDITS_NOTE, THEIR_COUNT = "a note of an edit", "their own count"
MAY_BE_THEIR_STRESS = "it may be their own stress"
"""Of the die in a "Stress:" line under their points. `harms.py` asks about the kind of stress that follows it."""
STRESS_BESIDE_A_RESULT = "their own stress"
"""Of a cell in the same row as the total or effect. `margins.py` asks whether it is a part of the post."""
ABOVE_A_SIGNATURE = "--"

_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)(?:r?uary|ch|il|e|y|ust|t|t?ember|ober)?\b\.?"
_DAY = r"(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? )?"
_DAY_AND_MONTH = rf"{_DAY}(?:[0-9]{{1,2}}(?:st|nd|rd|th)? {_MONTH}|{_MONTH} [0-9]{{1,2}}(?:st|nd|rd|th)?)"
_SPAN = r"[0-9]{1,4}(?: (?:second|minute|hour|day|week)s?| (?:min|hr)\.|[smhd])"
DATE = (
    rf"(?:today|yesterday|{_DAY_AND_MONTH}(?:,? [0-9]{{4}}| '[0-9]{{2}}|(?=,? (?:at )?[0-9]{{1,2}}:))"
    rf"|[0-9]{{4}}-[0-9]{{2}}-[0-9]{{2}}|{_DAY}[0-9]{{1,2}}[/.-][0-9]{{1,2}}[/.-][0-9]{{4}}"
    rf"|[0-9]{{1,2}}[/.][0-9]{{1,2}}(?:[/.][0-9]{{2}})?(?=,? [0-9]{{1,2}}:)|\b[a-z]{{3,6}}day(?= at [0-9]{{1,2}}:)"
    rf"|(?:{_SPAN}, )?{_SPAN} ago)"
)
SHORT_DATE = rf"(?:{_DAY_AND_MONTH}|[0-9]{{1,2}}[mhd])"
"""Only alone on its line is this surely a date."""
TIME = r"(?<![0-9dD:])[0-2]?[0-9]:[0-5][0-9](?::[0-5][0-9])?(?![0-9])(?: ?[ap]m\b)?"
WHEN = rf"(?:{DATE}(?:,? (?:at )?{TIME})?|(?:at )?{TIME}(?:,? {DATE})?)(?: \((?:{_SPAN} ago|ISO 8601)\))?"

_AFFILIATIONS = r"solo d[0-9]+\W+buddy d[0-9]+\W+team d[0-9]+"
SHEET_IN_A_SIGNATURE = re.compile(rf"(?i)^.{{1,60}}: ?{_AFFILIATIONS}.*$")

_GAP = r"[^\w\n]{0,4}+"
_BUTTON = rf"{any_of('buttons')}(?: x [0-9]+)?"
_COUNT_OR_AGE = rf"(?:[0-9]+[mhdw]?{_GAP})?"
BUTTONS = rf"{_GAP}{_COUNT_OR_AGE}(?:{_BUTTON}{_GAP}{_COUNT_OR_AGE}){{1,8}}"
_ENDS_A_POST = re.compile(rf"(?im)^(?:{BUTTONS}|[-=_]{{20,}})$")
_NOT_THEIR_OWN = re.compile("\x01[^\x02]*\x02|(?im:^reactions:)")
_MAY_BE_PLAY = re.compile(
    rf"(?i)(?<![a-z])d(?:[468]|1[02])\b|{any_of('may_matter')}|\b(?:pps?|effect|mental|emotional|edit)\b"
)

_HAS_CELLS, _HAS_A_RESULT = re.compile(r"(?m)^[^|\n]*\|.*"), re.compile(r"(?i)\b(?:total|effect)\b")
_IN_A_CELL = r"(?:(?!\. | / \w{3})[^|\n])"
# It has to count something, as "Stress: mental" does not.
_CELL_OF_STRESS = re.compile(
    rf"(?i)(?<=\|)(?={_IN_A_CELL}{{0,60}}(?:[0-9]|\bn(?:o|one)?\b|(?<!\w)-(?! ?\w\w)|✗))"
    rf" ?(?:(?:no )?stress\b|(?:physical|mental|emotional):){_IN_A_CELL}*"
)

# A paragraph with a roll, which a signature does not run on into
_MAY_BE_A_POST = r"(?!.*(?:playing|running|best|wrote:))(?:.+\n){0,8}.*(?:total|d[0-9]+)\W{1,3}[0-9]"
# A roller may print its dice under a rule.
_IS_A_ROLL = r".{0,40}\broll(?:ed|s|ing):? [0-9]+d[0-9]"

# A player may go on under one too.
_IS_AN_ADDITION = r"\W?(?:ooc|edit|eta|p\.?s|total|effect)\b"
# With no time after it, this may be a part of a name, such as Nobody Drowns Today.
_A_DAY_IN_A_SENTENCE = r"(?<=[a-z] )(?:to|yester)day\b(?!,? (?:at )?[0-9]{1,2}:)"
_EMOJI = r"(?![🎲🎯])[\u2600-\u2767⭐\U0001f300-\U0001faff][^\w\x00-\x7f]{0,3}"
# Any other emoji with a number beside it may be a player's mark for a face.
_REACTION = r"[👍👎👏👀💯🎉🙏❤💜🧡💙💚😀-🙄🤔🤣🤯🥳✅][^\w\x00-\x7f]{0,3}"

# Each pattern has its reason. If it has a group, only that is passed over.
_NOISE = [
    (re.compile(pattern, re.IGNORECASE | re.MULTILINE), why)
    for pattern, why in (
        ("\x01[^\x02]*\x02", A_QUOTE),
        ("\x03[^\x04]*\x04", WAS_STRUCK_OUT),
        (
            rf"^(?:{ABOVE_A_SIGNATURE}|(?:sent from my|sent from mail|get outlook for) .{{1,30}}"
            r"|this (?:message|e-?mail) (?:and any|has been checked for|is confidential)\b.*)$"
            rf"(?!\n{_IS_A_ROLL})(?:\n(?!\n{_MAY_BE_A_POST}|{_IS_AN_ADDITION}).*)*",
            A_SIGNATURE,
        ),
        (
            r"^(?:(?:many )?thanks|(?:kind |best )?regards|cheers|yours|best),?\n(?:[a-z_.-]+[0-9]* ?){1,2}$",
            A_SIGNATURE,
        ),
        (
            rf"^upvote\n+-?[0-9]+\n+downvote$|^{BUTTONS}$|^to (?:\w+, )*me\b(?:, \w+)*$|^\[quoted text hidden\]$",
            THE_PAGES_OWN,
        ),
        (
            r"^(?:to|cc|subject|date|sent|re|joined|posts|location|join date|pronouns|message|roll id):.*$"
            r"|^.{0,40}\b[0-9,]+ posts?$|^seen by [0-9]+$",
            THE_PAGES_OWN,
        ),
        (
            r"^in reply to .{1,60}\(msg ?# ?[0-9]+\):$|(?:\bmsg|\bpost|\broll|\breply) ?#[0-9]+"
            r"|^#[0-9]+$|(?<= [ap]m )#[0-9]+$"
            r"|^(?:this message was |« )?last edit(?:ed|:)(?:(?!reason).)*"
            r"|https?://\S+|\S{1,64}@\S{1,200}\.\w+|<@!?[0-9]+>",
            THE_PAGES_OWN,
        ),
        (r"^on .{1,80}, .{1,80}\swrote:$(?=\n*\x01)", A_QUOTE),
        (r"^.{1,60} said: ?↑?\n(?:.*\n){1,20}?click to expand\W*$", A_QUOTE),
        (r"^edited (?:to fix|for) (?:the |a )?(?:typo|spelling|format|effect die|total).*$", AN_EDITS_NOTE),
        (rf"^reactions: .*|^spoiler: status$|^{_EMOJI}\n[0-9]{{1,2}}$", THE_PAGES_OWN),
        (
            r"^(?!.*(?:total|effect)).{0,80}\bphysical[-:|/, ]{2,6}mental[-:|/, ]{2,6}emotional[-:|/, ]*$",
            THEIR_COUNT,
        ),
        (r"effect.{0,20}\n(?:.*\n){0,4}pp: ?[0-9]\nstress: ?(d[0-9]+) \w+$", MAY_BE_THEIR_STRESS),
        (rf"^{_REACTION} ?(?:[1-4]|[0-9](?: ?{_EMOJI} ?[0-9]){{1,8}})$", THE_PAGES_OWN),
        (r"^(?!.*(?:total|effect)).{0,60}\| (?:pp|plot points):? [0-9]/[0-9] \|.*", THEIR_COUNT),
        (r"^d[0-9]+ results: [0-9, ]{1,100}(\(total = [0-9]+\))", BOTS_SUM),
        (
            r"^(?:(?:.{0,80}\| |currently |also )?(?:playing|running):|my (?:games|homebrew|characters):"
            r"|avatar by |(?:tel|phone|mobile|fax)\W{1,3}[0-9]{3}|(?:she/her|he/him|they/them)\b).*",
            A_SIGNATURE,
        ),
        (r"^edited .{1,60} by .{1,60}$|^.{0,60}\(see edit history\)$", AN_EDITS_NOTE),
        (r"^[^\w\n]*edit: (?:fixed )?(?:table )?(?:typos?|spelling|formatting)\W*$", AN_EDITS_NOTE),
        (
            r"(?:(?<=^effect )|(?<=^target )|(?<=^power )|(?<=^die )|(?<=^edit )|(?<=^roll ))[1-9](?=:| \(d)"
            r"|^#[1-9](?= .{0,30}d[0-9])",
            "a line's number",
        ),
        (r"^(?::(?!d[0-9]|game_die)[\w+]{1,30}:[ \n]?[0-9] ?)+$", THE_PAGES_OWN),
        (SHEET_IN_A_SIGNATURE.pattern, A_SIGNATURE),
        (rf"{_AFFILIATIONS}|^distinctions:(?:[^,\n]+,){{2}}[^,\n]+$", "their sheet"),
        (r"<this message was edited>|this message was deleted", THE_PAGES_OWN),
        (r"^(?:quote:? ?)?originally posted by .{1,60}\n(?:.+\n){1,20}(?=\n)", A_QUOTE),
        (r"\((?:was [0-9]+|[0-9]+ (?:left|remaining))\)", "what it was, or what is left"),
        (
            rf"(?:^|(?<=[.,|] ))(?:{any_of('may_be_left_blank')}(?: \w+)?(?: \([^()\n]{{1,20}}\))?"
            r": ?(?:none|n/a|no|-)|react: -)(?:\W*$|(?=[.;] | \|))",
            "left blank",
        ),
        (rf"(?!{_A_DAY_IN_A_SENTENCE}){WHEN}", "when it was posted"),
        (rf"\b(?:[0-9]{{1,2}}-)?[0-9]{{1,2}} (?-i:(?=[A-Z])){_MONTH}(?<!may)", "a date"),
        (
            r"\b(?:round|turn|panel|act|scene|page) #?[0-9]+\b|(?:^|(?<=[.|·] ))round: ?[0-9](?=$| ?[|.·])",
            "where the story stands",
        ),
        (
            r"(?<!\ba )(?<![0-9] )(?<!for )\b(?:pp|plot points?|xp)(?: left| remaining| now)?"
            r" ?[:=] ?(?:still )?[0-9]+(?: ?(?:->|→|/) ?[0-9]+)?"
            r"|\b[0-9]+ ?xp\b|(?<![\w+] )\b(?:pp|xp) [0-9]+(?: ?(?:->|→|/) ?[0-9]+)?|(?<=pp, )now (?:at |on )?[0-9]+"
            r"|(?<=[-+][1-3] pp) ?(?:->|=>|→|=) ?[0-9](?=\))|(?:(?<=pp)|(?<=point)) \([0-9] ?(?:->|→|to) ?[0-9]\)"
            r"|(?<=pp, )(?:which makes|making) [0-9](?=[.)])"
            r"|\b(?:bring|leav|put|tak)\w+ me (?:down |up )?(?:to|on|at|with) [0-9](?=[.)]|$)(?! ?(?:pp|plot))"
            r"|\b(?:leaves me|so i'm (?:on|down to)|now on) [0-4](?=[.)]|$)|(?<=d4 )\(now [0-9]\)"
            r"|, [0-4] remaining\b|\([0-9] pps?, no stress\)",
            THEIR_COUNT,
        ),
    )
]


def found_in(text: str, sender: str) -> list[Mark]:
    """Of two that overlap, the first holds, so quotes come first.

    In `text`, what is quoted or struck out is between control characters.
    """
    matches = ((match, why) for pattern, why in _NOISE for match in pattern.finditer(text))
    marks = [Mark(*match.span(match.lastindex or 0), "passed", why) for match, why in matches]
    every = [*_after_its_end(text, sender), *marks, *_stress_in_a_status_bar(text), *not_ticked(text)]
    return sorted(every, key=lambda mark: mark.why != A_QUOTE)


def _stress_in_a_status_bar(text: str) -> Iterator[Mark]:
    """As in "PP 3 | Stress: d6 mental". Beside a total or an effect, that may be what the roll is for."""
    for line in _HAS_CELLS.finditer(text):
        has_a_result = _HAS_A_RESULT.search(line[0])
        for cell in _CELL_OF_STRESS.finditer(text, *line.span()):
            is_in_doubt = has_a_result and re.search("[dD][0-9]", cell[0])
            yield Mark(*cell.span(), "passed", STRESS_BESIDE_A_RESULT if is_in_doubt else THEIR_COUNT)


def _after_its_end(text: str, sender: str) -> Iterator[Mark]:
    """A post ends at a row of buttons, a rule, or its sender's name. That holds if only the page's foot can follow."""
    own = _NOT_THEIR_OWN.sub(lambda found: " " * len(found[0]), text)
    last_play = max((each.end() for each in _MAY_BE_PLAY.finditer(own)), default=None)
    names = "|".join(map(re.escape, re.findall(r"[^\W\d_]{2,}", sender.partition("<")[0])))
    signs_off = re.compile(rf"(?im)^-? ?(?:(?:{names}) ?){{1,3}}$")
    for end, why in ((_ENDS_A_POST, THE_PAGES_OWN), *([(signs_off, A_SIGNATURE)] if names else [])):
        if last_play and (found := end.search(text, last_play)):
            yield Mark(found.start(), len(text), "passed", why)
