"""What a roll is made of, and where its faces come from."""

import hmac
import secrets
from collections import defaultdict, deque
from collections.abc import Callable, Iterable, Sequence
from hashlib import sha256
from itertools import count

from msgspec import Struct

from events.base import Event, Id
from events.fight import Rolled
from events.refusal import Refusal
from tracker.engine.decider import Draw
from tracker.prose import counted, when


class Dice(Struct, frozen=True):
    """Some dice, summed. A system overrides what its own dice do differently."""

    sides: tuple[int, ...]

    def __str__(self) -> str:
        return " ".join(f"d{sides}" for sides in self.sides)

    def roll(self, die: Callable[[int], int], stop_at: int | None) -> list[int]:
        return list(map(die, self.sides))

    def sides_of(self, faces: Sequence[int]) -> tuple[int, ...]:
        """The die that shows each face, refusing a number of faces that these dice cannot give."""
        if len(faces) != len(self.sides):
            raise Refusal(f"That roll is {self}, so it needs {counted(len(self.sides), 'face')}, not {len(faces)}.")
        return self.sides

    def may_go_on(self, faces: Sequence[int]) -> bool:
        """The roller may add more dice to these."""
        return False

    def total(self, faces: Sequence[int]) -> int:
        return sum(faces)

    def totals(self) -> range:
        return range(len(self.sides), sum(self.sides) + 1)

    def check_total(self, total: int) -> None:
        if total not in (possible := self.totals()):
            raise Refusal(f"A roll of {self} comes to {possible[0]} to {possible[-1]}, never {total}.")

    def check_faces(self, faces: Sequence[int]) -> None:
        for sides, face in zip(self.sides_of(faces), faces, strict=True):
            if not 1 <= face <= sides:
                raise Refusal(
                    f"A d{sides} shows 1 to {sides}, "
                    f"never {face}.{when(face == 0 and sides == 10, f' Type its 0 as {sides}.')}"
                )


def random_die(_who: Id, sides: int) -> int:
    return secrets.randbelow(sides) + 1


class NoDice(Refusal):
    """A command wants a new die where none may be drawn."""


def no_dice(_who: Id, _sides: int) -> int:
    """For previews, which must not show what the dice will be."""
    raise NoDice("The program would roll here.")


class StoredDice:
    """Draws the faces that the program rolled in these events, and no others."""

    def __init__(self, events: Iterable[Event]) -> None:
        self.left: defaultdict[tuple[Id, int], deque[int]] = defaultdict(deque)
        for event in events:
            if isinstance(event, Rolled) and event.source != "table":
                for sides, face in zip(event.sides, event.faces, strict=False):
                    self.left[event.who, sides].append(face)

    def __call__(self, who: Id, sides: int) -> int:
        if not self.left[who, sides]:
            raise NoDice("It needs program dice that were never rolled. Give the faces instead.")
        return self.left[who, sides].popleft()


def commitment(secret: str) -> str:
    return sha256(secret.encode()).hexdigest()


def witnessed(secret: str, word: str) -> Draw:
    """Dice that follow from both: HMAC-SHA256 in counter mode, with rejection so that no face is favoured."""
    stream = (hmac.digest(secret.encode(), f"{word}:{n}".encode(), "sha256")[0] for n in count())

    def draw(_who: Id, sides: int) -> int:
        return next(byte for byte in stream if byte < 256 - 256 % sides) % sides + 1

    return draw
