"""The Action Table and the Result Table."""

from bisect import bisect_left
from functools import lru_cache

_COLUMN_TOPS = (0, 2, 4, 6, 8, 10, 12, 15, 18, 21, 24, 27, 30, 35, 40, 45, 50, 55, 60)
LAST_COLUMN = len(_COLUMN_TOPS) - 1

# The success numbers along one diagonal, from five columns below even to nine above.
_LADDER = (3, 4, 5, 7, 9, 11, 13, 15, 18, 21, 24, 28, 32, 36, 40)
_EVEN = _LADDER.index(11)
_AGAINST_ZERO = {1: 6, 2: 5, 3: 4, 4: 4}

# Rows are EV columns and cells RV columns, both from 1. Past a row's end the table prints N.
_RESULTS = (
    (1,),
    (2, 1),
    (3, 2, 1),
    (5, 4, 3, 2),
    (8, 6, 4, 3, 2),
    (10, 9, 7, 6, 4, 3),
    (12, 11, 9, 8, 7, 5, 3),
    (14, 13, 11, 10, 9, 8, 6, 4),
    (18, 17, 16, 14, 12, 10, 8, 6, 4),
    (21, 20, 19, 17, 15, 13, 11, 9, 7, 5),
    (24, 23, 22, 20, 18, 16, 14, 12, 10, 8, 6),
    (27, 26, 25, 23, 21, 19, 17, 15, 13, 11, 9, 7),
    (30, 29, 28, 26, 24, 22, 20, 18, 16, 14, 12, 10, 8),
    (35, 34, 33, 31, 29, 27, 25, 23, 21, 19, 17, 14, 12, 9),
    (40, 38, 36, 34, 32, 30, 28, 26, 24, 22, 20, 18, 16, 13, 10),
    (45, 43, 41, 40, 38, 36, 34, 31, 28, 26, 24, 22, 20, 17, 14, 11),
    (50, 48, 46, 44, 42, 40, 38, 36, 34, 32, 30, 27, 24, 21, 18, 15, 12),
    (55, 53, 51, 49, 47, 45, 43, 41, 39, 36, 33, 30, 27, 24, 21, 18, 15, 13),
)


def column(aps: int) -> int:
    """Past 60 APs, columns are 5 wide."""
    return bisect_left(_COLUMN_TOPS, aps) if aps <= 60 else LAST_COLUMN + (aps - 56) // 5


def heading(number: int) -> str:
    if number <= 0:
        return f"0+{-number}" if number else "0"
    return f"{_top(number - 1) + 1}-{_top(number)}"


def _top(number: int) -> int:
    return _COLUMN_TOPS[min(number, LAST_COLUMN)] + 5 * max(0, number - LAST_COLUMN)


def _rung(step: int) -> int:
    return _LADDER[max(0, step)] if step < len(_LADDER) else _LADDER[-1] + 5 * (step - len(_LADDER) + 1)


def success_number(av_column: int, ov_column: int) -> int:
    if ov_column == 0 and av_column > 0:
        return _AGAINST_ZERO.get(av_column, 3)
    return _rung(_EVEN + ov_column - av_column)


@lru_cache(4096)
def column_shifts(needs: int, roll: int, rule: str) -> int:
    """One for each rung from 11 up that is above the success number and that the roll reaches."""
    reach = roll - 1 if rule == "exceed" else roll
    floor = max(needs, 11) if rule == "over-11" else needs
    return max(0, _rungs_up_to(reach) - _rungs_up_to(floor))


def _rungs_up_to(roll: int) -> int:
    return bisect_left(_LADDER[_EVEN:], roll + 1) + max(0, roll - _LADDER[-1]) // 5


@lru_cache(4096)
def raps(ev: int, rv_column: int) -> int:
    """`rv_column` is after all shifts. Column 0 gives the EV itself, and each one further left 1 more."""
    ev_column = column(ev)
    if ev == 0 or rv_column > ev_column:
        return 0
    if rv_column <= 0:
        return ev - rv_column
    left_over = max(0, ev_column - LAST_COLUMN) - max(0, rv_column - LAST_COLUMN)
    return _RESULTS[min(ev_column, LAST_COLUMN) - 1][min(rv_column, LAST_COLUMN) - 1] + 5 * left_over


def team_columns(members: int) -> int:
    """The Team Attack chart: 2 members one column, 3-4 two, 5-8 three, 9 or more four."""
    return bisect_left((1, 2, 4, 8), members)


MOST_TARGETS = 125


def multi_attack_columns(targets: int) -> int:
    return bisect_left((1, 2, 4, 8, 15, 30, 60), targets)
