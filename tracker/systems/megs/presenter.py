"""What the views show of a MEGS fight."""

from collections.abc import Iterator, Sequence

from events.base import Event, Id
from events.fight import Rolled
from events.megs import Damaged, LastDitched, Resolved
from events.sheet import Sheet
from tracker.engine.audience import Audience
from tracker.fight.display import Clause, Gauge, Panel, SheetLayout
from tracker.fight.state import Combatant
from tracker.fight.system import Presenter
from tracker.prose import listed, when
from tracker.systems.megs import clauses, layout, narration, sheet, tables, team_attack
from tracker.systems.megs.check import Check, work_out
from tracker.systems.megs.manoeuvres import STANCES
from tracker.systems.megs.narration import rating
from tracker.systems.megs.referee import MegsReferee, sources_of
from tracker.systems.megs.state import Action, MegsFight
from tracker.systems.megs.tables import heading
from tracker.systems.megs.team_defense import TeamDefense

_MOST_SHOWN = 8
"""Checks of one action whose values are shown while it waits."""


def _values(check: Check, *, of_a_team: bool) -> str:
    """A team's members differ in AV and EV, so only what they are up against is shown."""
    opposing = f"{rating('OV', check.ov)}, {rating('RV', check.rv)}"
    return f"  {opposing}" if of_a_team else f"  {rating('AV', check.av)}, {rating('EV', check.ev)} v {opposing}"


class MegsPresenter(Presenter[MegsFight]):
    harm_unit = "RAPs"

    def order(self, fight: MegsFight) -> list[tuple[Id, int | None]]:
        return MegsReferee().order(fight)

    def gauges(self, audience: Audience[MegsFight], combatant: Combatant) -> list[Gauge]:
        if not audience.knows(combatant.id):
            return []
        stats = combatant.stats
        # The other tracks get a gauge only once they are hurt, to keep a row short.
        shown = [
            track for track in sheet.TRACKS if sheet.damage(combatant, track) or (track == "body" and track in stats)
        ]
        tracks = [
            Gauge(track.upper(), stats.get(track, 0) - sheet.damage(combatant, track), stats.get(track, 0))
            for track in shown
        ]
        return [*tracks, *([Gauge("HP", stats["hp"])] if "hp" in stats else [])]

    def tags(self, audience: Audience[MegsFight], combatant: Combatant) -> list[str]:
        fight, who = audience.state, combatant.id
        waiting = fight.waiting_action(who) if fight.actions and not fight.ended else None
        tags = [
            ("team" if waiting.team else when(who not in fight.turn, "declared")) if waiting else "",
            STANCES[fight.stances[who].stance].title if who in fight.stances else "",
            *(f"{hold.grip.state} {narration.strength(audience, hold)}".strip() for hold in fight.holds_on(who)),
            *(self._own_choices(fight, who) if audience.knows(who) else ()),
            when(who in fight.forfeits, "loses next turn"),
        ]
        return list(filter(None, tags))

    def _own_choices(self, fight: MegsFight, who: Id) -> Iterator[str]:
        yield from (f"{power} as {value.upper()}" for power, value in fight.substitutions(who).items() if value)
        yield from (f"{ability} +{aps}" for ability, aps in fight.pushes.get(who, {}).items())
        yield from (f"{gadget} {left} left" for gadget, left in fight.ammo.get(who, {}).items())

    def situation(self, audience: Audience[MegsFight]) -> list[str]:
        """What can be rolled now, and then what is held, in the order in which it will come."""
        fight = audience.state
        places = {who: at for at, (who, _) in enumerate(self.order(fight))} if fight.actions else {}
        actions = sorted(
            fight.actions.values(),
            key=lambda each: 0 if fight.can_be_rolled(each) else 1 + places.get(each.members[0], 0),
        )
        return [line for action in actions for line in self._action(audience, action) if line]

    def _action(self, audience: Audience[MegsFight], action: Action) -> list[str]:
        fight = audience.state
        title = narration.title(audience, action.purpose, action.members, action.targets, team=action.team)
        if not fight.can_be_rolled(action) or not title:
            return [title and f"Held: {title}{narration.how(audience, action.efforts)}"]
        lines = [
            f"Team Attack on {audience.names(action.targets)}"
            if action.team
            else title + narration.how(audience, action.efforts)
        ]
        for target in action.targets:
            defense = TeamDefense.of(action, target)
            defenders = [
                audience.name(each.who)
                + audience.sheet(f" {each.aps}", each.who)
                + when(each.who not in defense.strong_enough, " (too weak)")
                for each in defense.contributions
                if audience.sees(each.who)
            ]
            lines.append(when(defenders, f"  Defended by {listed(defenders)}"))
        if audience.knows(*action.members, *action.opposing, *sources_of(fight, action)):
            checks = work_out(fight, action, action.efforts[:_MOST_SHOWN])
            lines += dict.fromkeys(_values(check, of_a_team=action.team) for check in checks[:_MOST_SHOWN])
        if bids := [
            f"{audience.name(bid.who)} {bid.points} on {bid.value.upper()}"
            for bid in action.bids
            if action.team and audience.sees(bid.who)
        ]:
            lines.append(f"  Bids: {listed(bids)}")
        if action.rolls and team_attack.shares_best(fight, action):
            lines.append(f"  Best roll so far: {max(action.rolls.values())}")
        return lines

    def sheet(self, sheet: Sheet, fight: MegsFight) -> SheetLayout:
        return layout.of(sheet, fight)

    def gist(self, event: Event) -> str | None:
        return narration.gist(event)

    def clause(self, event: Event, said: str, action: Sequence[Event]) -> Clause | None:
        return clauses.clause(event, said, action)

    def harm(self, event: Event) -> int:
        if isinstance(event, LastDitched):
            return -event.cancelled
        return event.raps if isinstance(event, Damaged) else 0

    def total_used(self, result: Event, roll: Rolled) -> int:
        """In a Team Attack it may be another member's."""
        return result.roll if isinstance(result, Resolved) else roll.total

    def roller(self, event: Event) -> Id | None:
        return event.effort.who if isinstance(event, Resolved) else None

    def subject(self, event: Event) -> Id | None:
        if not isinstance(event, Resolved):
            return super().subject(event)
        return None if len(event.targets) > 1 else (*event.targets, event.effort.who)[0]

    def combatant_json(self, audience: Audience[MegsFight], combatant: Combatant) -> dict[str, object]:
        holds = {"holds": [hold.grip.state for hold in audience.state.holds_on(combatant.id)]}
        if not audience.knows(combatant.id):
            return dict(holds)
        return {
            **holds,
            "hp": combatant.stats.get("hp", 0),
            "current": {track: sheet.current(combatant, track) for track in sheet.TRACKS},
        }

    def tables(self, fight: MegsFight) -> list[Panel]:
        action = next(filter(fight.can_be_rolled, fight.actions.values()), None)
        check = work_out(fight, action)[0] if action else fight.last_check
        rows, columns = range(1, tables.LAST_COLUMN + 1), range(tables.LAST_COLUMN + 1)
        tops = [heading(column).rpartition("-")[2] for column in columns]
        action_rows = [[heading(av), *(str(tables.success_number(av, ov)) for ov in columns)] for av in rows]
        result_rows = [[heading(ev), "A", *(str(tables.raps(int(tops[ev]), rv) or "N") for rv in rows)] for ev in rows]
        action_path, result_path = _paths(check) if check else ([], [])
        return [
            Panel("Action Table: the number needed", action_rows, ["AV\\OV", *tops], marks=action_path),
            Panel("Result Table: RAPs (A is the whole EV)", result_rows, ["EV\\RV", *tops], marks=result_path),
        ]


def _paths(check: Check | Resolved) -> tuple[list[tuple[int, int]], list[tuple[int, int]]]:
    """The cell of the success number, and the cells from the RV's column to where the roll took it."""
    end = check.result_column if isinstance(check, Resolved) and check.roll >= check.needs else check.rv.column
    low, high = sorted((max(0, end), check.rv.column))
    return [(check.av.column - 1, check.ov.column + 1)], [(check.ev.column - 1, at + 1) for at in range(low, high + 1)]
