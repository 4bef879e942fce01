"""Checks witnessed rolls, and follows each commitment to its end, from what the players were told alone."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from events.chain import PublicRecord, Record
from events.refusal import Corrupt
from tracker.engine import dice

Fate = Literal["opened", "voided", "dropped", "still open"]

_COMMITTED = re.compile(r"next roll is witnessed\. Commitment: ([0-9a-f]{64})$")
_DROPPED = re.compile(r"The GM drops .*\. Never opened: ([0-9a-f]{64})")
_WITNESSED = re.compile(r"Witnessed: secret ([0-9a-f]{64}) gives ((?:d(?:[1-9][0-9]?):[0-9]{1,2} )+)with the word (.+)")
_JUMP = re.compile(r"The GM (undoes|restores|amends) #([0-9]{1,18})")


class _Step(NamedTuple):
    """A commitment was made, opened or dropped."""

    command: int
    commitment: str
    fate: Fate


@dataclass
class _History:
    """The steps of one fight that hold, as its undos and amendments change that."""

    steps: tuple[_Step, ...] = ()
    before_undos: list[tuple[_Step, ...]] = field(default_factory=list)
    before_amendments: dict[int, tuple[_Step, ...]] = field(default_factory=dict)

    def jump(self, seq: int, verb: str, command: int) -> None:
        earlier = tuple(step for step in self.steps if step.command < command)
        if verb == "amends":
            self.before_amendments[seq], self.steps = self.steps, earlier
        elif verb == "undoes":
            self.before_undos.append(self.steps)
            self.steps = self.before_amendments.get(command, earlier)
        else:
            self.steps = self.before_undos.pop() if self.before_undos else ()


class Commitments:
    def __init__(self) -> None:
        self._made: set[str] = set()
        self._first_opening: dict[str, str] = {}
        self._fights: defaultdict[int, _History] = defaultdict(_History)
        self.opened_again: list[int] = []
        """Events at which a published secret gave other dice, as release 0.1.0 allowed."""

    def take(self, record: Record | PublicRecord) -> None:
        """Each record of the log, in order."""
        if made := _COMMITTED.search(record.public):
            self._made.add(made[1])
            self._note(record, made[1], "still open")
        elif dropped := _DROPPED.fullmatch(record.public):
            self._note(record, dropped[1], "dropped")
        elif opened := _WITNESSED.fullmatch(record.public):
            self._note(record, self._check_roll(record, *opened.groups()), "opened")
        elif record.fight in self._fights and record.command == record.seq and (jump := _JUMP.fullmatch(record.public)):
            self._fights[record.fight].jump(record.seq, jump[1], int(jump[2]))

    def _note(self, record: Record | PublicRecord, commitment: str, fate: Fate) -> None:
        self._fights[record.fight].steps += (_Step(record.command, commitment, fate),)

    def _check_roll(self, record: Record | PublicRecord, secret: str, rolled: str, word: str) -> str:
        """Gives the commitment that it opens."""
        commitment, draw = dice.commitment(secret), dice.witnessed(secret, word)
        faces = re.findall("d([0-9]+):([0-9]+)", rolled)
        if commitment not in self._made or any(draw(0, int(sides)) != int(face) for sides, face in faces):
            raise Corrupt(f"Event #{record.seq}: the witnessed dice do not follow from a commitment and the word.")
        if self._first_opening.setdefault(commitment, record.public) != record.public:
            self.opened_again.append(record.seq)
        return commitment

    def fates(self) -> Counter[Fate]:
        """One is voided if it, or the roll that opened it, has been undone or amended away."""
        fates: dict[str, Fate] = dict.fromkeys(self._made, "voided")
        for history in self._fights.values():
            for step in history.steps:
                roll_is_void = step.fate == "still open" and step.commitment in self._first_opening
                if step.commitment in fates and not roll_is_void:
                    fates[step.commitment] = step.fate
        return Counter(fates.values())
