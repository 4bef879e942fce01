"""What the views show of a JAGS fight."""

from collections.abc import Sequence

from events.base import Event, Id
from events.fight import EffectBegan
from events.jags import ConditionSet, Damaged, ReaSpent, SourceBegan, SourceEnded
from events.sheet import Sheet
from tracker.engine.audience import Audience
from tracker.fight.display import Clause, Gauge, Panel, SheetLayout
from tracker.fight.narration import until
from tracker.fight.state import Combatant
from tracker.fight.system import Presenter
from tracker.prose import in_runs, listed, signed, when
from tracker.systems.jags import blows, clauses, conditions, layout, narration, sheet, tables
from tracker.systems.jags.referee import JagsReferee
from tracker.systems.jags.sheet import CONDITIONS
from tracker.systems.jags.state import JagsFight


def _left(audience: Audience[JagsFight], combatant: Combatant) -> dict[str, int]:
    """What remains of each of these stats that the sheet has."""
    stats = combatant.stats
    left = {
        "dp": stats.get("dp", 0) - stats.get("damage", 0),
        "rea": conditions.rea_left(audience.state, combatant.id) if conditions.can_act(combatant) else 0,
        "adp": sheet.adp_left(combatant),
    }
    return {key: value for key, value in left.items() if stats.get(key) and audience.knows(combatant.id)}


def _health(audience: Audience[JagsFight], combatant: Combatant) -> str:
    """With the damage that they have seen, it would tell players an NPC's DP."""
    taken, dp = combatant.stats.get("damage"), combatant.stats.get("dp")
    return audience.sheet(blows.health(dp, taken), combatant.id) if taken and dp else ""


def _condition(fight: JagsFight, who: Id) -> str:
    held = fight.conditions.get(who)
    if not held:
        return ""
    ends = when(held.last_round > fight.round, f" through round {held.last_round}")
    return CONDITIONS[held.condition] + when(held.modifier, f" {signed(held.modifier)}") + ends


class JagsPresenter(Presenter[JagsFight]):
    blank_face = 6
    stands_alone = (SourceBegan, SourceEnded)

    def order(self, fight: JagsFight) -> list[tuple[Id, int | None]]:
        return JagsReferee().order(fight)

    def gauges(self, audience: Audience[JagsFight], combatant: Combatant) -> list[Gauge]:
        left = _left(audience, combatant)
        barred = "adp" if sheet.has_adp_alone(combatant) else "dp"
        keys = sorted(left, key=lambda key: key != barred)
        return [Gauge(key.upper(), left[key], combatant.stats[key] if key == barred else 0) for key in keys]

    def tags(self, audience: Audience[JagsFight], combatant: Combatant) -> list[str]:
        if combatant.out:
            return []
        return list(filter(None, (_condition(audience.state, combatant.id), _health(audience, combatant))))

    def still_in_play(self, audience: Audience[JagsFight]) -> list[str]:
        lines = []
        for source in audience.state.sources.values():
            if seen := audience.seen(source.targets):
                lasts = audience.sheet(when(source.last_round, f", {until(source.last_round)}"), source.who)
                attack = narration.attack(audience, source.who, source.resisted)
                lines.append(
                    f"{audience.name(source.who)}: {attack} on {listed(in_runs(map(audience.name, seen)))}{lasts}"
                )
        return lines

    def situation(self, audience: Audience[JagsFight]) -> list[str]:
        held = audience.state.held.values()
        holding = (audience.of(each.who, f"holds an attack on {audience.names(each.targets)}") for each in held)
        return [*self.still_in_play(audience), *holding]

    def clause(self, event: Event, said: str, action: Sequence[Event]) -> Clause | None:
        return clauses.clause(event, said, action)

    def harm(self, event: Event) -> int:
        return event.amount if isinstance(event, Damaged) else 0

    def sheet(self, sheet: Sheet, fight: JagsFight) -> SheetLayout:
        return layout.of(sheet)

    def gist(self, event: Event) -> str | None:
        """The result's own sentence has named the condition or the words, and the attack's that it costs REA."""
        is_told_already = isinstance(event, ConditionSet) or (isinstance(event, ReaSpent) and event.action_id)
        if isinstance(event, EffectBegan) and event.action_id:
            return when(event.helpless, "helpless")
        return "" if is_told_already else None

    def roller(self, event: Event) -> Id | None:
        return event.by if isinstance(event, Damaged) else super().roller(event)

    def combatant_json(self, audience: Audience[JagsFight], combatant: Combatant) -> dict[str, object]:
        condition = sheet.condition(combatant)
        left = _left(audience, combatant)
        named = {
            "condition": CONDITIONS[condition] if condition else None,
            "health": _health(audience, combatant) or None,
        }
        return {**named, **({"current": left} if left else {})}

    def fight_json(self, audience: Audience[JagsFight]) -> dict[str, object]:
        sources = (
            (each.who, [audience.name(who) for who in audience.seen(each.targets)])
            for each in audience.state.sources.values()
        )
        return {"sources": [{"source": audience.name(who), "targets": targets} for who, targets in sources if targets]}

    def tables(self, fight: JagsFight) -> list[Panel]:
        bands, intensity, recalled = tables.bands(fight), tables.intensity(fight), tables.blows(fight)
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
            Panel(
                f"Blows{when(recalled is tables.RECALLED_BLOWS, ' (recalled; `tables FILE` replaces them)')}",
                [
                    ("REA of a Short action", str(recalled.short_action)),
                    ("margin to penetrate", str(recalled.penetrates_by)),
                ],
            ),
            Panel("Effect lists", lists, ("name", "class", "effects")),
        ]
