"""What the players have to do next, and what they may."""

from collections import Counter
from collections.abc import Iterable

from tracker.fight.pending import Pending
from tracker.prose import in_runs, listed, when
from tracker.views.board import Board


def _together(board: Board, pending: Iterable[Pending]) -> list[str]:
    times = Counter(
        (each.who, each.phrase + when(each.needs is not None, f", needing {each.needs}")) for each in pending
    )
    by_phrase: dict[str, list[str]] = {}
    for (who, phrase), count in times.items():
        again = when(count > 1 and phrase.startswith("owes"), f" ({count} of them)")
        by_phrase.setdefault(phrase + again, []).append(board.audience.name(who))
    return [_said_of(names, phrase) for phrase, names in by_phrase.items()]


def _said_of(names: list[str], phrase: str) -> str:
    if len(names) > 1:
        phrase = phrase.replace("owes", "each owe", 1)
    return f"{listed(in_runs(names), most=len(names))} {phrase}"


def to_do(board: Board) -> list[str]:
    """What an NPC owes is the GM's business."""
    fight, audience = board.fight, board.audience
    if fight.ended:
        return ["The fight is over"]
    theirs = [each for each in board.pending if each.who in fight.combatants and audience.knows(each.who)]
    lines = _together(board, (each for each in theirs if each.required))
    acting = [who for who in fight.turn if audience.knows(who)]
    if acting and not board.owed:
        lines.append(f"{audience.names(acting)} to act")
    choices = board.system.presenter.choices(audience)
    lines += _together(board, (each for each in theirs if not each.required)) if choices is None else choices
    lines += [f"{audience.name(who)} has a commitment open" for who in fight.commitments]
    return lines or ["Over to the GM"]
