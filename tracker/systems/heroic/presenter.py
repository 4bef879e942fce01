"""What the views show of a Marvel Heroic fight: the round board, and the Watcher's bill."""

from events.base import Id
from events.heroic import DoomChanged, Judged, PlotPointsChanged
from tracker.engine.decider import Play
from tracker.engine.dice import withheld
from tracker.fight.display import Gauge, Panel
from tracker.fight.state import Combatant
from tracker.fight.system import Presenter, system_of
from tracker.prose import when
from tracker.systems.heroic import dice, sheet, simultaneous
from tracker.systems.heroic.house_rules import by_turns
from tracker.systems.heroic.narration import To
from tracker.systems.heroic.referee import unresolved
from tracker.systems.heroic.state import DOOM, HeroicFight, Post


def _bill(fight: HeroicFight) -> tuple[HeroicFight, dict[int, list[str]]]:
    """The round as `resolve` would leave it with the posts so far, and what each post would pay."""
    play = Play(system_of(fight), fight.copy(), withheld, silent=True)
    simultaneous.resolve(play)
    fees: dict[int, list[str]] = {}
    for event, *_ in play.drafts:
        if isinstance(event, DoomChanged | PlotPointsChanged):
            fees.setdefault(event.thread, []).append(
                dice.names(event.spent) if isinstance(event, DoomChanged) else "1 PP"
            )
    return play.state, fees


def _verdict(judged: Judged | None) -> str:
    if judged is None or judged.verdict in ("defence", "holds"):
        return ""
    reasons = ", ".join(dict.fromkeys(step.reason for step in judged.steps if not step.paid_off))
    lands = " ".join(dice.name(size) if size else "lost" for size in judged.after)
    result = lands or {"unpaid": "unpaid", "broke": "cannot pay"}.get(judged.verdict, "fails")
    return f" → {result}{when(lands and reasons, f' ({reasons})')}"


class HeroicPresenter(Presenter[HeroicFight]):
    open_counts = True

    def order(self, fight: HeroicFight) -> list[tuple[Id, int | None]]:
        ranked = (
            {} if by_turns(fight) else {post.who: post.total for post in simultaneous.ranked(fight) if post.who != DOOM}
        )
        return [*ranked.items(), *((who, None) for who in fight.combatants if who not in ranked)]

    def gauges(self, to: To, combatant: Combatant) -> list[Gauge]:
        stats = combatant.stats
        # Stress is open to all: it lands in public, and goes into the players' pools.
        stress = [
            Gauge(kind[:4], stats[kind], text=dice.RATINGS[stats[kind]]) for kind in sheet.STRESSES if stats.get(kind)
        ]
        private = [Gauge(label, stats[key]) for key, label in (("pp", "PP"), ("mob", "mob")) if key in stats]
        return private + stress if to.knows(combatant.id) else stress

    def tags(self, to: To, combatant: Combatant) -> list[str]:
        fight = to.state
        rated = (*fight.complications.get(combatant.id, {}).items(), *fight.assets.get(combatant.id, {}).items())
        trauma = [
            (f"{kind} trauma", sheet.rated(combatant, f"{kind}-trauma"))
            for kind in sheet.STRESSES
            if to.knows(combatant.id)
        ]
        return [f"{name} {dice.name(size)}" for name, size in (*rated, *trauma) if size]

    def situation(self, to: To) -> list[str]:
        fight = to.state
        doom = f"Doom pool {dice.grouped(fight.doom) or 'empty'}"
        if by_turns(fight):
            return [
                doom,
                *(
                    self._post(to, post)
                    for post in (
                        *(post for post in fight.posts.values() if post.who not in fight.done),
                        *fight.reactions.values(),
                    )
                ),
            ]
        if to.players or not unresolved(fight) or not (posts := simultaneous.ranked(fight)):
            return [doom, *(self._post(to, post) for post in simultaneous.ranked(fight) if to.sees(post.who))]
        after, fees = _bill(fight)
        bill = [
            f"{self._post(to, after.posts[post.who])}{''.join(f', pays {fee}' for fee in fees.get(post.thread, ()))}"
            for post in posts
        ]
        left = when(after.doom != fight.doom, f" → {dice.grouped(after.doom) or 'empty'}")
        return [f"{doom}{left}; if resolved now:", *bill]

    def _post(self, to: To, post: Post) -> str:
        rolled = (
            f"{post.total} {dice.names(post.effects) or 'defence'}" if post.chosen else dice.names(post.declared.pool)
        )
        aimed = when(post.declared.targets, f" at {to.names(post.declared.targets)}")
        in_view = to.seen((post.who, *post.declared.targets))
        return when(in_view, f"{to.name(post.who)} {rolled}{aimed}{_verdict(post.judged)}")

    def combatant_json(self, to: To, combatant: Combatant) -> dict[str, object]:
        def ratings(suffix: str) -> dict[str, str | None]:
            return {
                kind: dice.name(size) if (size := sheet.rated(combatant, kind + suffix)) else None
                for kind in sheet.STRESSES
            }

        named = {"complications": to.state.complications, "assets": to.state.assets}
        public = {
            key: {name: dice.name(size) for name, size in each.get(combatant.id, {}).items()}
            for key, each in named.items()
        }
        private = {"pp": combatant.stats.get("pp", 0), "trauma": ratings("-trauma")} if to.knows(combatant.id) else {}
        return {**private, "stress": ratings(""), **public}

    def fight_json(self, to: To) -> dict[str, object]:
        posts = {
            to.name(post.who): {
                "total": post.total if post.chosen else None,
                "effects": [*map(dice.name, post.effects)],
                "targets": [to.name(who) for who in to.seen(post.declared.targets)],
            }
            for post in to.state.posts.values()
            if to.sees(post.who)
        }
        return {"doom": [*map(dice.name, to.state.doom)], "posts": posts}

    def tables(self, fight: HeroicFight) -> list[Panel]:
        rows = [
            [dice.name(old), *(dice.name(dice.climbed(old, effect)) for effect in dice.SIZES)]
            for old in (0, *dice.SIZES)
        ]
        return [Panel("Stress after an effect die", rows, ["was\\effect", *map(dice.name, dice.SIZES)])]
