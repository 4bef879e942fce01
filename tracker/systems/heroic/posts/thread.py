"""Cuts a paste into its posts, at their headings."""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace

from events.base import Id
from tracker.language.markup import plain_line
from tracker.prose import when
from tracker.systems.heroic.posts import bots, headings, quotes
from tracker.systems.heroic.posts.headings import HAS_DICE, OF_A_NAME
from tracker.systems.heroic.posts.lines import BOT_IN_A_NAME, Line, lines_of
from tracker.systems.heroic.posts.message import Cast, Message
from tracker.systems.heroic.posts.noise import SHEET_IN_A_SIGNATURE
from tracker.systems.heroic.posts.tokens import is_a_game_word, phrase_of

_A_BOT: Id = -1
"""The author of a dice bot's message, until that joins the post which it answers."""
_GM = re.compile(
    r"(?i)(?:the )?(?:gm|dm|watcher|narrator|game ?master|(?:villains'|npcs?'?) turn)\b(?: post| here| \(\w+\))?"
)
GM_IN_A_NAME = re.compile(r"(?i)(?<![a-z])(?:gm|dm|watcher)(?![a-z])")
_LABEL = re.compile(r"(?P<who>[^:.!]{1,60})(?:[:.!]|$)")
_PLAYER_AND_HERO = re.compile(r"(?P<player>[\w.'-]{1,30})(?: [A-Z][\w.'-]{0,30})? \((?:as )?(?P<who>[^()]{1,60})\):")
_NAME_ON_A_FORM = re.compile(
    rf"(?i)(?:your )?(?:(?:character|hero)(?: name)?|name|n?pc|villain|actor|attacker|playing as): ?"
    rf"(?P<who>(?:(?!,){OF_A_NAME}){{1,40}})"
)
# "Moth:", "Moth (Sam):" or "Moth (Sam)". But "Brute (d8)" takes an effect.
_AFTER_A_HEADINGS_NAME = re.compile(r"(?: \([^()]{1,40}\))?:|(?: \((?![0-9]?d[0-9])[^()]{1,40}\))?$")
_PLAYS = re.compile("(?i)^(?:plays|playing|as) ")
_POST_NUMBER = re.compile("#[0-9]+")
_RULE = re.compile("-{3,}")
_WROTE = (" wrote:", " said:")

# "Quote from: Ada on March 3", "QUOTE(Ada @ Mar 3)", "Replying to Ada", or "Quoting Ada:"
_QUOTE_FROM = re.compile(
    r"(?i)(?:quote from:? |quote ?\(|replying to @?|quoting (?=.*:$))(?P<who>[^:@()]{1,40}?)(?: (?:on|@) .+|[:)])?"
)
_MOST_LINES_UNDER_A_ROLL = 20
_SAYS_WHOSE = re.compile(r"(?i)\b(?:wrote|said)\b")

_ONLY_AN_EFFECT = re.compile(r"(?i) ?(?:takes |gets |[-=>→]+ ?)?(?:an? |the )?[0-9]?d[0-9]+(?: \(?\w+){0,2}\W*$")
# A number, several dice of one size, or a wish for a roll
_MAY_BE_A_ROLL = re.compile(r"(?i)(?<![d0-9])[0-9]|\broll")
_HAS_A_RESULT = re.compile(r"(?i)total|effect|(?<![d0-9])[0-9]+(?![d0-9])|for me|please")


def _headed(who: str, cast: Cast, lines: list[Line], lengths: dict[int, int]) -> Message:
    author = cast.named_in(who)
    if author is None and BOT_IN_A_NAME.search(who):
        return Message(_A_BOT, lines=lines, headings=lengths)
    return Message(
        author, bool(_GM.match(who) or GM_IN_A_NAME.search(who)), lines, lengths, sender=who.strip().casefold()
    )


def _with_a_byline(lines: list[Line], user: str, cast: Cast) -> Message:
    """A line of it may be only the name of the user's hero."""
    said = [_PLAYS.sub("", line.plain) for line in lines]
    names = [each for each in said if (name := cast.starting(each)) and name[1] == len(each)]
    # A subject is the player's own words, which may name their hero or their action.
    lengths = {at: len(line.plain) for at, line in enumerate(lines) if not line.plain.casefold().startswith("subject:")}
    message = _headed(user, cast, lines, lengths)
    return replace(message, author=message.author or (cast.named_in(names[0]) if names else None))


def _opened_by(line: Line, cast: Cast, wrote: int, speakers: Collection[str]) -> tuple[Message, bool] | None:
    """The message that a line would start, and whether it certainly does.

    "Ada wrote:" starts a quote, unless the paste itself starts so. Then `wrote` counts such lines.
    """
    if heading := headings.at_the_start_of(line.plain):
        return _headed(heading["who"], cast, [line], {0: heading.end()}), True
    if _POST_NUMBER.fullmatch(line.plain) or _RULE.fullmatch(line.plain):
        return Message(lines=[line], headings={0: len(line.plain)}), False
    label = _LABEL.match(line.plain)
    if label and label["who"] in speakers and not cast.starting(line.plain):
        return _headed(label["who"], cast, [line], {0: label.end()}), True
    if label and _GM.fullmatch(label["who"]):
        return Message(None, True, [line], {0: label.end()}), True
    if (form := _NAME_ON_A_FORM.fullmatch(line.plain)) and (author := cast.named_in(form["who"])):
        return Message(author, lines=[line], headings={0: form.end()}), True
    player = _PLAYER_AND_HERO.match(line.plain)
    if player and not (cast.starting(line.plain) or is_a_game_word(phrase_of(player["player"]))):
        hero, end = cast.starting(player["who"]) or (0, 0)
        if end == len(player["who"]) and not cast.is_npc(hero):
            return Message(hero, lines=[line], headings={0: player.end()}), True
    who, end = (None, 0) if SHEET_IN_A_SIGNATURE.match(line.plain) else cast.starting(line.plain) or (None, 0)
    if who is not None and line.plain[end:] in _WROTE and wrote:
        return Message(who, lines=[line], headings={0: len(line.plain)} if wrote > 1 else {}), True
    rest = _AFTER_A_HEADINGS_NAME.match(line.plain[end:])
    if who is not None and rest:
        may_be_a_target = cast.is_npc(who) or _ONLY_AN_EFFECT.match(line.plain, end + rest.end())
        return Message(who, lines=[line], headings={0: end + rest.end()}), not may_be_a_target
    if who is not None and not line.plain[end:].startswith(("'", ",", " said:")):
        return Message(who, lines=[line]), False
    return None


def _who_is_quoted(line: Line, below: str, piece: Message) -> str:
    """If the line says so without "wrote". On a forum that numbers its posts as "msg #12", it is only "Ada:"."""
    if label := _QUOTE_FROM.fullmatch(line.plain):
        return label["who"]
    if line.plain.rstrip(":") == "Quote":  # It may be a button, or the next line may say whose it is.
        follows_a_roll = any(HAS_DICE.search(each.plain) for each in piece.lines[-_MOST_LINES_UNDER_A_ROLL:])
        is_a_label = line.plain.endswith(":") or not (follows_a_roll or headings.at_the_start_of(below))
        return when(is_a_label and below and not quotes.INTRODUCES.search(below), "Someone")
    above = [each.plain for each in piece.lines[-2:]]
    follows_the_subject = len(above) == 2 and "msg #" in above[0] and above[1].startswith("Re:")
    return when(follows_the_subject and re.fullmatch(r"(?!In reply to)[^:]{1,40}:", line.plain), line.plain[:-1])


def _pieces(lines: Sequence[Line], cast: Cast) -> Iterator[tuple[Message, bool]]:
    piece, is_certain = Message(), True
    starts_so = next((line.plain for line in lines if line.plain), "").endswith(_WROTE)
    has_quotes = any(line.plain.casefold().startswith("click to expand") for line in lines)
    wrote = sum(line.plain.endswith(_WROTE) for line in lines) if starts_so and not has_quotes else 0
    as_seen = [line.plain or line.raw.strip() for line in lines]  # A lone bullet is no blank line.
    speakers = headings.speakers(as_seen)
    bylines = {span[-1]: (span, user) for span, user in headings.bylines(as_seen)}
    in_bylines = {at for span, _ in bylines.values() for at in span}
    for at, line in enumerate(lines):
        if at in bylines:
            yield piece, is_certain
            span, user = bylines[at]
            piece, is_certain = _with_a_byline(list(lines[span.start : span.stop]), user, cast), True
        if at in in_bylines:
            continue
        follows_wrote = wrote < 2 and piece.lines and piece.lines[-1].plain.endswith(_WROTE)
        if quoted := _who_is_quoted(line, "".join(as_seen[at + 1 : at + 2]), piece):
            piece.lines.append(line._replace(plain=f"{quoted} wrote:"))
            continue
        opened = None if follows_wrote else _opened_by(line, cast, wrote, speakers)
        is_a_bots_reply = piece.author == _A_BOT and len(piece.lines) == 1 and not piece.body.strip()
        is_quoted = piece.lines and "originally posted by " in piece.lines[-1].plain.casefold()
        if opened and (opened[1] or not (is_a_bots_reply or is_quoted)):
            yield piece, is_certain
            piece, is_certain = opened
        else:
            piece.lines.append(line)
    yield piece, is_certain


def _starts_another(piece: Message, last: Message, cast: Cast) -> bool:
    """A line that only starts with a name does so if it has a roll, and what went before is done with."""
    if _POST_NUMBER.fullmatch(piece.lines[0].plain):  # Before a page's first number there is only that post's heading.
        return last.has_dice or any(_POST_NUMBER.fullmatch(line.plain) for line in last.lines)
    if _RULE.fullmatch(piece.lines[0].plain):
        return last.has_dice and piece.has_dice and not last.lines[-1].plain
    _, end_of_the_name = cast.starting(piece.lines[0].plain) or (0, 0)
    first = piece.lines[0].plain[piece.headings.get(0, end_of_the_name) :]
    other = cast.named_in(first)
    acts = piece.headings and last.headings and (re.match(" ?I ", first) or (other and not cast.is_npc(other)))
    follows_a_post = last.has_dice or bool(acts)
    is_the_last_ones = _ONLY_AN_EFFECT.match(first) or _gives_each_a_die(piece.lines[0].plain, last, cast)
    return piece.author != last.author and piece.has_dice and follows_a_post and not is_the_last_ones


def _gives_each_a_die(line: str, last: Message, cast: Cast) -> bool:
    """As "Brute gets d8 | Thug gets d6" does. It has nothing of a roll, and names only the last poster's foes."""
    named = [] if _MAY_BE_A_ROLL.search(line) else cast.all_in(line)
    sides = set(map(cast.is_npc, named))
    are_foes = len(sides) == 1 and not (last.author and cast.is_npc(last.author) in sides)
    return are_foes and len(named) == len(HAS_DICE.findall(line))


def _signs_off(piece: Message, last: Message) -> bool:
    """As "- Moth" does, under a post that has no heading."""
    has_a_dash = re.match("[-~\u2013\u2014]", piece.pasted) and not re.search("(?m)^[-~\u2013\u2014] ?\\w", last.pasted)
    return bool(has_a_dash and piece.author and last.has_dice) and not (piece.has_a_body or last.author)


def _is_the_rest_of_a_form(piece: Message, last: Message) -> bool:
    """A form may give the target on the line above the hero."""
    starts_it = not (last.has_dice or last.headings) and re.match(r"(?i)target: ?\w", last.lines[-1].plain)
    return bool(starts_it and _NAME_ON_A_FORM.fullmatch(piece.lines[0].plain))


def _sets_its_dice_apart(message: Message, outside_quotes: str, cast: Cast) -> bool:
    """In Markdown, a player may put their own roll under their story as a quote. It is then nobody else's words."""
    quoted = _set_apart(message, cast)
    with_dice = list(filter(HAS_DICE.search, quoted))
    if not with_dice or any(line in outside_quotes for line in with_dice):
        return False
    has_a_result = any(_HAS_A_RESULT.search(line.raw) for line in message.lines if not line.raw.startswith(">"))
    ends_with_it = message.pasted.rpartition("\n")[2].startswith("> ")
    is_only_a_pool = len(HAS_DICE.findall(with_dice[0])) > 2 and not any(map(_HAS_A_RESULT.search, quoted))
    return not message.has_dice or is_only_a_pool or (ends_with_it and not has_a_result)


def _set_apart(message: Message, cast: Cast) -> list[str]:
    """Its lines with a >, if they come under a story and nothing shows that they are someone else's."""
    quoted = [line.raw.lstrip("> ") for line in message.lines if line.raw.startswith(">")]
    if not quoted or message.body.strip().startswith(">") or _SAYS_WHOSE.search(message.body):
        return []
    return [] if any(cast.starting(plain_line(line)) for line in quoted) else quoted


def with_its_quote(message: Message, cast: Cast) -> Message | None:
    """As it reads if the lines that it sets apart are its writer's own. None if they cannot be."""
    return unquoted(message) if message.quoted and _set_apart(message, cast) else None


def messages(pasted: str, cast: Cast) -> list[Message]:
    """Each has its author if a heading gives one. A bot's message joins that of whoever it answers."""
    found: list[Message] = []
    replies = bots.Replies(cast)
    for piece, is_certain in _pieces(list(lines_of(pasted)), cast):
        last = found[-1] if found else None
        is_only_a_heading = last and not last.has_a_body and piece.author in (None, last.author or piece.author)
        if not piece.pasted:
            continue
        if last and piece.author == _A_BOT and replies.join(piece, found):
            continue
        if last and (_signs_off(piece, last) or _is_the_rest_of_a_form(piece, last)):
            last.author = piece.author
            last.add(piece)
        elif last and (is_only_a_heading or not (is_certain or _starts_another(piece, last, cast))):
            last.author = piece.author if is_only_a_heading and piece.headings and piece.author else last.author
            last.sender = last.sender or piece.sender
            last.add(piece if is_certain or is_only_a_heading else Message(lines=piece.lines))
        else:
            piece.author = piece.author if piece.headings and piece.author != _A_BOT else None
            found.append(piece)
    outside_quotes = re.sub("(?m)^>.*", "", pasted)
    return [unquoted(each) if _sets_its_dice_apart(each, outside_quotes, cast) else each for each in found]


def unquoted(message: Message) -> Message:
    return replace(message, lines=list(lines_of("\n".join(line.raw for line in message.lines), has_quotes=False)))
