"""Setting the order by hand."""

from itertools import groupby
from typing import Annotated

from events.base import Id
from events.fight import CountReleased, Placed
from events.refusal import Refusal
from tracker.engine.decider import Deciding, Decision
from tracker.fight.params import Group
from tracker.fight.state import Fight
from tracker.fight.system import system_of
from tracker.language.params import Flag, Number

_MOST = 100_000


class Place(Decision, frozen=True, tag="place"):
    """Move someone in this round's order: to a count, or beside someone, which settles a tie.

    Whoever has had their turn gets no second one. A turn that is under way is played out first.
    """

    example = "place Brute before=Ada"
    key = "m"
    who: Annotated[tuple[Id, ...], Group("who moves")]
    count: Annotated[int | None, Number("their count", -_MOST, _MOST, placed=True)] = None
    before: Annotated[tuple[Id, ...], Group("whom they go just before", placed=False, fallen="copies")] = ()
    after: Annotated[tuple[Id, ...], Group("whom they go just after", placed=False, fallen="copies")] = ()
    always: Annotated[bool, Flag("that count in every round, with no roll")] = False
    rolled: Annotated[bool, Flag("take `always` back, from the next round on")] = False

    def decide(self, deciding: Deciding[Fight]) -> None:
        fight, referee = deciding.state, system_of(deciding.state).referee
        self._check_shape(fight)
        if self.rolled:
            self._release(deciding)
            return
        placed = self._beside(fight) if self.count is None else Placed(self.who, self.count, self.always)
        deciding.emit(placed)
        slots = referee.slots(fight)
        for who in self.who:
            if slots[who][1] != placed.count:
                raise Refusal(f"{fight[who].name} acts with a team, at {slots[who][1]}. Move them all, or `withdraw`.")
        referee.take_up_new_order(deciding)

    def _check_shape(self, fight: Fight) -> None:
        if sum((self.count is not None, bool(self.before), bool(self.after), self.rolled)) != 1:
            raise Refusal("Say where, in one way: a count, before=NAME or after=NAME. Like this: place Brute 25")
        if self.always and self.count is None:
            raise Refusal("`always` needs a count, like this: place Vent 25 always")
        for who in self.who:
            if fight[who].object:
                raise Refusal(f"{fight[who].name} is an object, and has no turn. `set NAME object=no` gives it one.")

    def _release(self, deciding: Deciding[Fight]) -> None:
        fixed = [who for who in self.who if who in deciding.state.fixed_counts]
        if not fixed:
            raise Refusal("They have no fixed count to take back.")
        for who in fixed:
            deciding.emit(CountReleased(who))

    def _beside(self, fight: Fight) -> Placed:
        slots = system_of(fight).referee.slots(fight)
        others = sorted((who for who in slots if who not in self.who), key=slots.__getitem__)
        neighbours = [who for who in others if who in self.before + self.after]
        if not neighbours:
            raise Refusal("Name someone else, who has a count in this round. Or give a count: place Brute 25")
        beside = neighbours[0] if self.before else neighbours[-1]
        count = slots[beside][1]
        turns = [tuple(turn) for slot, turn in groupby(others, slots.__getitem__) if slot[1] == count]
        at = next(at for at, turn in enumerate(turns) if beside in turn)
        turns.insert(at if self.before else at + 1, self.who)
        return Placed(self.who, count, beside=beside, ties=tuple(turns))
