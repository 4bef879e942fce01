"""What the views show of a JAGS fight."""

from events.base import Id
from tracker.engine.audience import Audience
from tracker.fight.display import Gauge, Panel
from tracker.fight.narration import until
from tracker.fight.state import Combatant
from tracker.fight.system import Presenter
from tracker.prose import when
from tracker.systems.jags import conditions, narration, sheet, tables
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
        return [CONDITIONS[held.condition]] if held and not combatant.out else []

    def situation(self, audience: Audience[JagsFight]) -> list[str]:
        fight, lines = audience.state, []
        for who, held in fight.conditions.items():
            if who in fight.combatants and narration.lasting(held):
                lines.append(audience.of(who, f"is {CONDITIONS[held.condition]} {narration.lasting(held)}"))
        for source in fight.sources.values():
            if seen := audience.seen(source.targets):
                lasts = audience.sheet(when(source.last_round, f", {until(source.last_round)}"), source.who)
                attack = narration.attack(audience, source.who, source.resisted)
                lines.append(f"{audience.name(source.who)}: {attack} on {audience.names(seen)}{lasts}")
        lines += [
            audience.of(held.who, f"holds an attack on {audience.names(held.targets)}") for held in fight.held.values()
        ]
        return lines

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
