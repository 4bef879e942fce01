"""Gives each old command again at its own moment: in its round, in its actor's turn, with nothing new left owed.

An amendment can make rolls owed, bring someone back, take someone out or change the order. Without this, each later
`next` would be refused, or would end the wrong turn.
"""

from collections import deque
from collections.abc import Callable, Iterable
from itertools import islice, takewhile

from events.base import Id
from events.fight import Rolled, Waived
from tracker.fight.pending import Pending
from tracker.fight.state import Fight
from tracker.fight.system import system_of
from tracker.fight.verbs.turns import End, Next
from tracker.history.amend.new_history import NewHistory
from tracker.history.amend.old_commands import OldCommand
from tracker.prose import listed

_Queue = deque[OldCommand]


def decide_all_again(history: NewHistory, old_commands: list[OldCommand], progress: Callable[[int, int], None]) -> None:
    queue = deque(old_commands)
    while queue:
        progress(len(old_commands) - len(queue), len(old_commands))
        if not history.state.ended and _make_way(history, queue):
            continue
        old = queue.popleft()
        if why := _why_it_ends_nothing(history.state, old):
            history.void(old, why)
        else:
            history.decide_again(old)


def _make_way(history: NewHistory, queue: _Queue) -> bool:
    """Takes one step towards the moment of the first command in the queue. Says whether there was one to take."""
    fight, old = history.state, queue[0]
    if fight.round != old.round:
        return fight.round < old.round and history.pass_turn()

    is_anothers_turn = bool(fight.turn) and old.turn.isdisjoint(fight.turn)
    if is_anothers_turn and _has_turn_to_come(fight, old.turn):
        return _bring_forward(queue, fight.turn) or history.pass_turn(next_up=min(old.turn))
    if is_anothers_turn and not _closes_the_round(old):
        return False

    if owed := next((each for each in history.owed() if _is_overdue(each, queue)), None):
        return history.answer(owed)
    return _ends_a_turn(old) and _bring_forward_a_lost_turn(fight, queue)


def _has_turn_to_come(fight: Fight, actors: Iterable[Id]) -> bool:
    return any(system_of(fight).referee.has_turn_to_come(fight, who) for who in actors)


def _closes_the_round(old: OldCommand) -> bool:
    return isinstance(old.command, End) or (isinstance(old.command, Next) and old.command.up == "round")


def _ends_a_turn(old: OldCommand) -> bool:
    return isinstance(old.command, Next) and bool(old.turn) and not _closes_the_round(old)


def _same_turn(queue: _Queue, start: int = 0) -> Iterable[OldCommand]:
    """The commands from that one on that were given in one turn, or in one opening of a round."""
    first = queue[start]
    return takewhile(lambda each: (each.round, each.turn) == (first.round, first.turn), islice(queue, start, None))


def _is_overdue(owed: Pending, queue: _Queue) -> bool:
    """The old table was no longer waiting for such a thing, and was not about to answer this one."""
    waiting_for = queue[0].waiting_for
    if not waiting_for:
        return True
    if owed.what in waiting_for:
        return False
    answers = (event for old in _same_turn(queue) for event in old.events if isinstance(event, Rolled | Waived))
    return not any((answer.who, answer.what) == (owed.who, owed.what) for answer in answers)


def _move_to_front(queue: _Queue, start: int) -> bool:
    """The commands of one turn. What closed the round stays at its end."""
    turn = list(takewhile(lambda each: not _closes_the_round(each), _same_turn(queue, start)))
    for _ in turn:
        del queue[start]
    queue.extendleft(reversed(turn))
    return bool(turn)


def _bring_forward(queue: _Queue, actors: Iterable[Id]) -> bool:
    """The order has changed, so the turn that these played later in the round comes now."""
    this_round = takewhile(lambda each: each.round == queue[0].round, queue)
    start = next((at for at, each in enumerate(this_round) if not each.turn.isdisjoint(actors)), None)
    return start is not None and _move_to_front(queue, start)


def _bring_forward_a_lost_turn(fight: Fight, queue: _Queue) -> bool:
    """Whoever was next may have lost their turn. Its commands then come before this `next`, which may end the round."""
    if len(queue) < 2 or queue[1].round != queue[0].round or not queue[1].turn:
        return False
    is_lost = queue[1].turn.isdisjoint(fight.turn) and not _has_turn_to_come(fight, queue[1].turn)
    return is_lost and _move_to_front(queue, 1)


def _why_it_ends_nothing(fight: Fight, old: OldCommand) -> str:
    if isinstance(old.command, Next) and fight.round > old.round:
        return "That round is already over."
    if _ends_a_turn(old) and old.turn.isdisjoint(fight.turn):
        known = fight.combatants | fight.removed
        return f"{listed(known[who].name for who in sorted(old.turn) if who in known) or 'It'} has no turn to end."
    return ""
