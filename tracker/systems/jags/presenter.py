"""What the views show of a JAGS fight."""

from events.base import Event, Id
from events.jags import ConditionSet, Damaged, ReaSpent
from events.sheet import Sheet
from tracker.engine.audience import Audience
from tracker.fight.display import Gauge, Panel, SheetLayout
from tracker.fight.narration import until
from tracker.fight.state import Combatant
from tracker.fight.system import Presenter
from tracker.prose import in_runs, listed, signed, when
from tracker.systems.jags import conditions, layout, narration, sheet, tables
from tracker.systems.jags.referee import JagsReferee
from tracker.systems.jags.sheet import CONDITIONS
from tracker.systems.jags.state import JagsFight


def _left(audience: Audience[JagsFight], combatant: Combatant) -> dict[str, int]:
    """What remains of each of these stats that the sheet has."""
    stats = combatant.stats
    left = {
        "dp": stats.get("dp", 0) - stats.get("damage", 0),
        "rea": conditions.rea_left(audience.state, combatant.id)
        if JagsReferee().can_act(audience.state, combatant)
        else 0,
        "adp": sheet.adp_left(combatant),
    }
    return {key: value for key, value in left.items() if stats.get(key) and audience.knows(combatant.id)}


class JagsPresenter(Presenter[JagsFight]):
    def order(self, fight: JagsFight) -> list[tuple[Id, int | None]]:
        return JagsReferee().order(fight)

    def gauges(self, audience: Audience[JagsFight], combatant: Combatant) -> list[Gauge]:
        left = _left(audience, combatant)
        return [Gauge(key.upper(), value, combatant.stats[key] if key == "dp" else 0) for key, value in left.items()]

    def tags(self, audience: Audience[JagsFight], combatant: Combatant) -> list[str]:
        held = audience.state.conditions.get(combatant.id)
        if not held or combatant.out:
            return []
        is_later = held.round > audience.state.round
        return [
            CONDITIONS[held.condition]
            + when(held.modifier, f" {signed(held.modifier)}")
            + when(is_later, f" through round {held.round}")
        ]

    def situation(self, audience: Audience[JagsFight]) -> list[str]:
        fight, lines = audience.state, []
        for source in fight.sources.values():
            if seen := audience.seen(source.targets):
                lasts = audience.sheet(when(source.last_round, f", {until(source.last_round)}"), source.who)
                attack = narration.attack(audience, source.who, source.resisted)
                lines.append(
                    f"{audience.name(source.who)}: {attack} on {listed(in_runs(map(audience.name, seen)))}{lasts}"
                )
        lines += [
            audience.of(held.who, f"holds an attack on {audience.names(held.targets)}") for held in fight.held.values()
        ]
        return lines

    def sheet(self, sheet: Sheet, fight: JagsFight) -> SheetLayout:
        return layout.of(sheet)

    def gist(self, event: Event) -> str | None:
        """The result's own sentence has named the condition, and the attack's that it costs REA."""
        is_told_already = isinstance(event, ConditionSet) or (isinstance(event, ReaSpent) and event.action_id)
        return "" if is_told_already else None

    def roller(self, event: Event) -> Id | None:
        return event.by if isinstance(event, Damaged) else super().roller(event)

    def combatant_json(self, audience: Audience[JagsFight], combatant: Combatant) -> dict[str, object]:
        condition = sheet.condition(combatant)
        left = _left(audience, combatant)
        return {"condition": CONDITIONS[condition] if condition else None, **({"current": left} if left else {})}

    def fight_json(self, audience: Audience[JagsFight]) -> dict[str, object]:
        sources = (
            (each.who, [audience.name(who) for who in audience.seen(each.targets)])
            for each in audience.state.sources.values()
        )
        return {"sources": [{"source": audience.name(who), "targets": targets} for who, targets in sources if targets]}

    def tables(self, fight: JagsFight) -> list[Panel]:
        bands, intensity = tables.bands(fight), tables.intensity(fight)
        ours = " (our ruling; `tables FILE` replaces it)"
        scale = [(str(row), f"{row.divisor}{when(row.per, f' for each {row.per}')}") for row in intensity.scale]
        lists = [(name, each.grade, ", ".join(map(str, each.effects))) for name, each in tables.lists(fight).items()]
        return [
            Panel(
                f"Levels{when(bands is tables.OUR_BANDS, ours)}",
                [(band.level, str(band)) for band in bands],
                ("level", "margin"),
            ),
            Panel(
                f"Intensity{when(intensity is tables.OUR_INTENSITY, ours)}",
                [*scale, ("cap on the base", str(intensity.cap or "none"))],
                ("smaller of score and Intensity", "divisor"),
            ),
            Panel("Effect lists", lists, ("name", "class", "effects")),
        ]
