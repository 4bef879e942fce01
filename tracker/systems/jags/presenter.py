"""What the views show of a JAGS fight."""

from events.base import Id
from tracker.fight.display import Gauge, Panel
from tracker.fight.narration import until
from tracker.fight.state import Combatant
from tracker.fight.system import Presenter
from tracker.prose import when
from tracker.systems.jags import book, conditions, narration, sheet
from tracker.systems.jags.narration import To
from tracker.systems.jags.referee import JagsReferee
from tracker.systems.jags.sheet import CONDITIONS
from tracker.systems.jags.state import JagsFight


def _left(to: To, combatant: Combatant) -> dict[str, int]:
    """What remains of each of these stats that the sheet has."""
    stats = combatant.stats
    left = {
        "dp": stats.get("dp", 0) - stats.get("damage", 0),
        "rea": conditions.rea_left(to.state, combatant.id) if JagsReferee().can_act(to.state, combatant) else 0,
        "adp": sheet.adp_left(combatant),
    }
    return {key: value for key, value in left.items() if stats.get(key) and to.knows(combatant.id)}


class JagsPresenter(Presenter[JagsFight]):
    def order(self, fight: JagsFight) -> list[tuple[Id, int | None]]:
        return JagsReferee().order(fight)

    def gauges(self, to: To, combatant: Combatant) -> list[Gauge]:
        left = _left(to, combatant)
        return [Gauge(key.upper(), value, combatant.stats[key] if key == "dp" else 0) for key, value in left.items()]

    def tags(self, to: To, combatant: Combatant) -> list[str]:
        held = to.state.conditions.get(combatant.id)
        return [CONDITIONS[held.condition]] if held and not combatant.out else []

    def situation(self, to: To) -> list[str]:
        fight, lines = to.state, []
        for who, held in fight.conditions.items():
            if who in fight.combatants and narration.lasting(held):
                lines.append(to.of(who, f"is {CONDITIONS[held.condition]} {narration.lasting(held)}"))
        for source in fight.sources.values():
            if seen := to.seen(source.targets):
                lasts = to.sheet(when(source.last_round, f", {until(source.last_round)}"), source.who)
                attack = narration.attack(to, source.who, source.resisted)
                lines.append(f"{to.name(source.who)}: {attack} on {to.names(seen)}{lasts}")
        lines += [to.of(held.who, f"holds an attack on {to.names(held.targets)}") for held in fight.held.values()]
        return lines

    def combatant_json(self, to: To, combatant: Combatant) -> dict[str, object]:
        condition = sheet.condition(combatant)
        left = _left(to, combatant)
        return {"condition": CONDITIONS[condition] if condition else None, **({"current": left} if left else {})}

    def fight_json(self, to: To) -> dict[str, object]:
        sources = ((each.who, [to.name(who) for who in to.seen(each.targets)]) for each in to.state.sources.values())
        return {"sources": [{"source": to.name(who), "targets": targets} for who, targets in sources if targets]}

    def tables(self, fight: JagsFight) -> list[Panel]:
        bands, intensity = book.bands(fight), book.intensity(fight)
        ours = " (our ruling; `tables FILE` replaces it)"
        scale = [(str(row), f"{row.divisor}{when(row.per, f' for each {row.per}')}") for row in intensity.scale]
        lists = [(name, each.grade, ", ".join(map(str, each.effects))) for name, each in book.lists(fight).items()]
        return [
            Panel(
                f"Levels{when(bands is book.OUR_BANDS, ours)}",
                [(band.level, str(band)) for band in bands],
                ("level", "margin"),
            ),
            Panel(
                f"Intensity{when(intensity is book.OUR_INTENSITY, ours)}",
                [*scale, ("cap on the base", str(intensity.cap or "none"))],
                ("smaller of score and Intensity", "divisor"),
            ),
            Panel("Effect lists", lists, ("name", "class", "effects")),
        ]
