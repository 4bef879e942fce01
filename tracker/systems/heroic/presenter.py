"""What the views show of a Marvel Heroic fight: the round board, and the Watcher's bill."""

from events.base import Event, Id
from events.heroic import Chose, DoomChanged, Judged, PlotPointsChanged, Posted, Rated, Shrugged
from events.sheet import Sheet
from tracker.engine.audience import Audience
from tracker.engine.decider import Deciding
from tracker.engine.dice import no_dice
from tracker.fight.display import Gauge, Panel, SheetLayout
from tracker.fight.state import Combatant
from tracker.fight.system import Presenter, system_of
from tracker.prose import signed, when
from tracker.systems.heroic import dice, layout, sheet, simultaneous, turns
from tracker.systems.heroic.house_rules import by_turns
from tracker.systems.heroic.referee import unresolved
from tracker.systems.heroic.state import DOOM, HeroicFight, Post


def _bill(fight: HeroicFight) -> tuple[HeroicFight, dict[int, list[str]]]:
    """The round as `resolve` would leave it with the posts so far, and what each post would pay."""
    deciding = Deciding(system_of(fight), fight.copy(), no_dice, silent=True)
    simultaneous.resolve(deciding)
    fees: dict[int, list[str]] = {}
    for event, *_ in deciding.drafts:
        if isinstance(event, DoomChanged | PlotPointsChanged):
            fees.setdefault(event.action_id, []).append(
                dice.names(event.spent) if isinstance(event, DoomChanged) else "1 PP"
            )
    return deciding.state, fees


def _outcome(judged: Judged | None) -> str:
    if judged is None or judged.verdict in ("defence", "holds"):
        return ""
    reasons = ", ".join(dict.fromkeys(step.reason for step in judged.steps if not step.paid_off))
    lands = " ".join(dice.name(size) if size else "lost" for size in judged.after)
    result = lands or {"unpaid": "unpaid", "broke": "cannot pay"}.get(judged.verdict, "fails")
    return f"{result}{when(lands and reasons, f' ({reasons})')}"


class HeroicPresenter(Presenter[HeroicFight]):
    open_counts = True

    def order(self, fight: HeroicFight) -> list[tuple[Id, int | None]]:
        if by_turns(fight):
            return [(who, None) for who in turns.in_order(fight)]
        ranked = {post.who: post.total for post in simultaneous.ranked(fight) if post.who != DOOM}
        return [*ranked.items(), *((who, None) for who in fight.combatants if who not in ranked)]

    def gauges(self, audience: Audience[HeroicFight], combatant: Combatant) -> list[Gauge]:
        stats = combatant.stats
        # Stress is open to all: it lands in public, and goes into the players' pools.
        stress = [
            Gauge(kind[:4], stats[kind], text=dice.RATINGS[stats[kind]]) for kind in sheet.STRESSES if stats.get(kind)
        ]
        private = [Gauge(label, stats[key]) for key, label in (("pp", "PP"), ("mob", "mob")) if key in stats]
        return private + stress if audience.knows(combatant.id) else stress

    def tags(self, audience: Audience[HeroicFight], combatant: Combatant) -> list[str]:
        fight = audience.state
        rated = (*fight.complications.get(combatant.id, {}).items(), *fight.assets.get(combatant.id, {}).items())
        trauma = [
            (f"{kind} trauma", sheet.rated(combatant, f"{kind}-trauma"))
            for kind in sheet.STRESSES
            if audience.knows(combatant.id)
        ]
        return [f"{name} {dice.name(size)}" for name, size in (*rated, *trauma) if size]

    def situation(self, audience: Audience[HeroicFight]) -> list[str]:
        fight = audience.state
        doom = f"Doom pool {dice.grouped(fight.doom) or 'empty'}"
        if by_turns(fight):
            return [
                doom,
                *(
                    self._post(audience, post)
                    for post in (
                        *(post for post in fight.posts.values() if post.who not in fight.done),
                        *fight.reactions.values(),
                    )
                ),
            ]
        if audience.players or not unresolved(fight) or not (posts := simultaneous.ranked(fight)):
            return [
                doom,
                *(self._post(audience, post) for post in simultaneous.ranked(fight) if audience.sees(post.who)),
            ]
        after, fees = _bill(fight)
        bill = []
        for post in posts:
            paying = "".join(f", pays {fee}" for fee in fees.get(post.action_id, ()))
            bill.append(self._post(audience, after.posts[post.who]) + paying)
        left = when(after.doom != fight.doom, f" → {dice.grouped(after.doom) or 'empty'}")
        return [f"{doom}{left}; if resolved now:", *bill]

    def _post(self, audience: Audience[HeroicFight], post: Post) -> str:
        targets = post.declared.targets
        if not audience.seen((post.who, *targets)):
            return ""
        if post.chosen:
            rolled = f"{post.total} {dice.names(post.effects) or 'defence'}"
        else:
            rolled = dice.names(post.declared.pool)
        aimed = when(targets, f" at {audience.names(targets)}")
        outcome = _outcome(post.judged)
        return f"{audience.name(post.who)} {rolled}{aimed}{when(outcome, f' → {outcome}')}"

    def sheet(self, sheet: Sheet, fight: HeroicFight) -> SheetLayout:
        return layout.of(sheet)

    def gist(self, event: Event) -> str | None:
        match event:
            case Chose():
                return f"{event.total}{when(event.effects, f', effect {dice.names(event.effects)}')}"
            case Judged():
                return f" {event.total}: {_outcome(event) or 'defence'}"
            case PlotPointsChanged() if event.action_id:
                return f"{signed(event.by)} PP"
            case DoomChanged() if event.action_id:
                return f"doom {dice.grouped(event.pool) or 'empty'}"
            case Rated() if event.action_id:
                return f"{event.name} {event.new if event.kind == 'mob' else dice.name(event.new)}"
            case Shrugged() if event.action_id:
                return "unharmed"
        return None

    def roller(self, event: Event) -> Id | None:
        return event.who if isinstance(event, Chose) else None

    def subject(self, event: Event) -> Id | None:
        return event.who if isinstance(event, Posted | Judged) else None

    def combatant_json(self, audience: Audience[HeroicFight], combatant: Combatant) -> dict[str, object]:
        def ratings(suffix: str) -> dict[str, str | None]:
            return {
                kind: dice.name(size) if (size := sheet.rated(combatant, kind + suffix)) else None
                for kind in sheet.STRESSES
            }

        named = {"complications": audience.state.complications, "assets": audience.state.assets}
        public = {
            key: {name: dice.name(size) for name, size in each.get(combatant.id, {}).items()}
            for key, each in named.items()
        }
        private = (
            {"pp": combatant.stats.get("pp", 0), "trauma": ratings("-trauma")} if audience.knows(combatant.id) else {}
        )
        return {**private, "stress": ratings(""), **public}

    def fight_json(self, audience: Audience[HeroicFight]) -> dict[str, object]:
        posts = {
            audience.name(post.who): {
                "total": post.total if post.chosen else None,
                "effects": [*map(dice.name, post.effects)],
                "targets": [audience.name(who) for who in audience.seen(post.declared.targets)],
            }
            for post in audience.state.posts.values()
            if audience.sees(post.who)
        }
        return {"doom": [*map(dice.name, audience.state.doom)], "posts": posts}

    def tables(self, fight: HeroicFight) -> list[Panel]:
        rows = [
            [dice.name(old), *(dice.name(dice.climbed(old, effect)) for effect in dice.SIZES)]
            for old in (0, *dice.SIZES)
        ]
        return [Panel("Stress after an effect die", rows, ["was\\effect", *map(dice.name, dice.SIZES)])]
