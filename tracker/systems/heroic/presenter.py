"""What the views show of a Marvel Heroic fight: the round board, and the Watcher's bill."""

from collections.abc import Sequence
from typing import NamedTuple

from events.base import Event, Id
from events.fight import WentOut
from events.heroic import Chose, DoomChanged, Judged, PlotPointsChanged, Posted, Rated, Shrugged
from events.sheet import Sheet
from tracker.engine.audience import Audience
from tracker.engine.decider import Deciding
from tracker.engine.dice import no_dice
from tracker.fight.display import Clause, Gauge, Panel, SheetLayout
from tracker.fight.state import Combatant
from tracker.fight.system import Presenter, system_of
from tracker.prose import listed, signed, when
from tracker.systems.heroic import clauses, dice, intents, layout, plot_points, sheet, simultaneous, turns
from tracker.systems.heroic.house_rules import by_turns
from tracker.systems.heroic.referee import HeroicReferee, unresolved
from tracker.systems.heroic.state import DOOM, HeroicFight, Post, is_healing


class _Bill(NamedTuple):
    after: HeroicFight
    """As `resolve` would leave it, with the posts so far."""
    fees: dict[int, list[str]]
    """What each post would pay, by its action id."""
    unharmed: dict[int, list[str]]
    """On whom each would land and do nothing, by its action id."""
    fells: dict[int, list[str]]
    """Whom each would put out, by its action id."""

    def landing(self, who: Id) -> str:
        post = self.after.posts[who]
        sizes = " ".join(dice.name(size) if size else "nothing" for size in (post.judged.after if post.judged else ()))
        return sizes + when(sizes and self.upshot(post), f" ({self.upshot(post)})")

    def upshot(self, post: Post) -> str:
        fallen, unharmed = self.fells.get(post.action_id, []), self.unharmed.get(post.action_id, [])
        no_harm = f"no harm to {listed(unharmed)}" if post.declared.targets[1:] else "no harm"
        return ", ".join(filter(None, (when(fallen, f"{listed(fallen)} out"), when(unharmed, no_harm))))


def _bill(fight: HeroicFight, *, all_pay: bool = False) -> _Bill:
    deciding = Deciding(system_of(fight), fight.copy(), no_dice)
    if all_pay:
        deciding.state.doom = (dice.SIZES[0],) * dice.LARGEST_POOL
        for post in deciding.state.posts.values():
            post.pay = True
    simultaneous.resolve(deciding)
    bill = _Bill(deciding.state, {}, {}, {})
    harmed = {(each.action_id, each.who) for each in deciding.events if isinstance(each, Rated)}
    for at, event in enumerate(deciding.events):
        if isinstance(event, Shrugged) and (event.action_id, event.who) not in harmed:
            bill.unharmed.setdefault(event.action_id, []).append(fight.name_of(event.who))
        elif isinstance(event, WentOut):
            blow = deciding.events[at - 1]
            bill.fells.setdefault(blow.action_id, []).append(fight[event.who].name)
        elif isinstance(event, PlotPointsChanged):
            bill.fees.setdefault(event.action_id, []).append("1 PP")
        elif isinstance(event, DoomChanged) and event.spent:
            bill.fees.setdefault(event.action_id, []).append(dice.names(event.spent))
    return bill


def _effects(post: Post) -> str:
    """Each with what it is for. Where that is the same for all, it is said once."""
    aims = [when(is_healing(each), "off ") + each.name for _, each in intents.aims(post.declared, len(post.effects))]
    if len(set(aims)) < 2:
        return " ".join([*map(dice.name, post.effects), *aims[:1]])
    return ", ".join(f"{dice.name(size)} {aim}" for size, aim in zip(post.effects, aims, strict=True))


def _outcome(judged: Judged | None) -> str:
    if judged is None or judged.verdict in ("defence", "holds"):
        return ""
    reasons = ", ".join(dict.fromkeys(step.reason for step in judged.steps if not step.paid_off))
    lands = " ".join(dice.name(size) if size else "lost" for size in judged.after)
    result = lands or {"unpaid": "unpaid", "broke": "cannot pay"}.get(judged.verdict, "fails")
    return f"{result}{when(lands and reasons, f' ({reasons})')}"


def _doom(fight: HeroicFight) -> str:
    return f"Doom pool {dice.grouped(fight.doom) or 'empty'}"


def _scene(fight: HeroicFight) -> list[str]:
    return [f"Scene: {listed(fight.scene)}"] if fight.scene else []


def _ones(fight: HeroicFight, post: Post) -> str:
    count, is_old = post.opportunities, post is fight.last_round.get(post.who)
    ones = {1: "a 1", 2: "two 1s", 3: "three 1s"}.get(count, f"{count} 1s")
    return f"{ones}{when(is_old, ' last round')}, to buy at 1 PP{when(count > 1, ' each')}"


def _may_still_pay(audience: Audience[HeroicFight]) -> list[Id]:
    """Players' characters whose effect would not land, going by the posts that players have seen."""
    fight = audience.state
    if by_turns(fight) or not unresolved(fight):
        return []
    seen = fight.copy()
    seen.posts = {who: post for who, post in seen.posts.items() if audience.seen((who, *post.declared.targets))}
    posts = _bill(seen).after.posts.values()
    unpaid = [post.who for post in posts if post.judged and post.judged.verdict == "unpaid"]
    return [who for who in unpaid if who != DOOM and audience.knows(who) and plot_points.available(fight, who)]


class HeroicPresenter(Presenter[HeroicFight]):
    open_counts = True
    blank_face = 1
    harm_unit = "steps of harm"

    def order(self, fight: HeroicFight) -> list[tuple[Id, int | None]]:
        if by_turns(fight):
            return [(who, None) for who in turns.in_order(fight)]
        ranked = {post.who: post.total for post in simultaneous.ranked(fight) if post.who != DOOM}
        return [*ranked.items(), *((who, None) for who in fight.combatants if who not in ranked)]

    def gauges(self, audience: Audience[HeroicFight], combatant: Combatant) -> list[Gauge]:
        stats = combatant.stats
        # Stress is open to all: it lands in public, and goes into the players' pools.
        stress = [
            Gauge(kind[:4], stats[kind], text=dice.RATINGS[stats[kind]], word=kind)
            for kind in sheet.STRESSES
            if stats.get(kind)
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
        boost = when(fight.opportunities_held.get(combatant.id) and audience.knows(combatant.id), "has an opportunity")
        return [*(f"{name} {dice.name(size)}" for name, size in (*rated, *trauma) if size), boost]

    def situation(self, audience: Audience[HeroicFight]) -> list[str]:
        return [*self._posts(audience), *_scene(audience.state)]

    def awaits_a_decision(self, fight: HeroicFight) -> bool:
        return unresolved(fight) and not by_turns(fight)

    def still_in_play(self, audience: Audience[HeroicFight]) -> list[str]:
        return [_doom(audience.state), *_scene(audience.state)]

    def choices(self, audience: Audience[HeroicFight]) -> list[str]:
        fight = audience.state
        lines = []
        if behind := _may_still_pay(audience):
            verb = "are" if len(behind) > 1 else "is"
            lines.append(f"{audience.names(behind)} {verb} behind, and may still pay 1 PP to react")
        ones = [
            f"{audience.name(post.who)} rolled {_ones(fight, post)}"
            for post in fight.recent_posts
            if post.opportunities and fight.pays_in_doom(post.who) and audience.sees(post.who)
        ]
        counters = (each for each in HeroicReferee().offers(fight) if each.kind != "opportunity")
        others = [f"{audience.name(each.who)} {each.phrase}" for each in counters if audience.knows(each.who)]
        return [*lines, *ones, *others]

    def clause(self, event: Event, said: str, action: Sequence[Event]) -> Clause | None:
        return clauses.clause(event, said, action)

    def harm(self, event: Event) -> int:
        return clauses.harm(event)

    def _posts(self, audience: Audience[HeroicFight]) -> list[str]:
        fight = audience.state
        doom = _doom(fight)
        if by_turns(fight):
            actions = (post for post in fight.posts.values() if post.who not in fight.done)
            return [doom, *(self._post(audience, post) for post in (*actions, *fight.reactions.values()))]
        posts = simultaneous.ranked(fight)
        if audience.players or not unresolved(fight) or not posts:
            return [doom, *(self._post(audience, post) for post in posts if audience.sees(post.who))]
        bill = _bill(fight)
        left = when(bill.after.doom != fight.doom, f" → {dice.grouped(bill.after.doom) or 'empty'}")
        lines = [
            self._post(audience, bill.after.posts[post.who])
            + when(bill.upshot(post), f", {bill.upshot(post)}")
            + "".join(f", pays {fee}" for fee in bill.fees.get(post.action_id, ()))
            for post in posts
        ]
        return [*self._if_paid(audience, bill, posts), f"{doom}{left}; if resolved now:", *lines]

    def _if_paid(self, audience: Audience[HeroicFight], bill: _Bill, posts: list[Post]) -> list[str]:
        """It comes first, since that is what is still to decide."""
        verdicts = {who: post.judged.verdict for who, post in bill.after.posts.items() if post.judged}
        can_pay = (post for post in posts if plot_points.available(audience.state, post.who))
        unpaid = [post for post in can_pay if verdicts.get(post.who) == "unpaid"]
        if_paid = _bill(audience.state, all_pay=True) if unpaid else bill
        gains = [f"{audience.name(post.who)} {if_paid.landing(post.who) or 'nothing'}" for post in unpaid]
        return [f"Paying would land: {', '.join(gains)}"] if gains else []

    def _post(self, audience: Audience[HeroicFight], post: Post) -> str:
        targets = post.declared.targets
        if not audience.seen((post.who, *targets)):
            return ""
        result = f"{post.total} {_effects(post) or 'defence'}"
        rolled = result if post.chosen else dice.names(post.declared.pool)
        is_help = post.declared.intent.aim == "asset"
        aimed = when(targets, f" {'for' if is_help else 'at'} {audience.names(targets)}")
        outcome = _outcome(post.judged)
        return f"{audience.name(post.who)} {rolled}{aimed}{when(outcome, f' → {outcome}')}"

    def sheet(self, sheet: Sheet, fight: HeroicFight) -> SheetLayout:
        return layout.of(sheet, fight)

    def gist(self, event: Event) -> str | None:
        match event:
            case Chose():
                is_a_change = event.how.startswith(("corrected", "bought", "by hand", "as stated"))
                effects = when(event.effects, f", effect {dice.names(event.effects)}")
                return f"{when(is_a_change, 'then ')}{event.total}{effects}"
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
                "pool": [*map(dice.name, post.declared.pool)],
                "as": [intent.name for _, intent in intents.aims(post.declared, intents.effect_count(post))],
            }
            | ({"pay": post.pay} if audience.knows(post.who) and (post.who != DOOM or not audience.players) else {})
            for post in audience.state.posts.values()
            if audience.sees(post.who)
        }
        return {"doom": [*map(dice.name, audience.state.doom)], "posts": posts, "scene": list(audience.state.scene)}

    def tables(self, fight: HeroicFight) -> list[Panel]:
        rows = [
            [dice.name(old), *(dice.name(dice.climbed(old, effect)) for effect in dice.SIZES)]
            for old in (0, *dice.SIZES)
        ]
        return [Panel("Stress after an effect die", rows, ["was\\effect", *map(dice.name, dice.SIZES)])]
