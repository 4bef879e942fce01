"""Marvel Heroic events, in sentences that a player who has forgotten the rules can follow."""

from collections import Counter
from collections.abc import Sequence

from events import fight as general
from events import heroic as events
from events.base import Id
from events.heroic import Intent, Step
from tracker.engine.audience import Audience
from tracker.engine.decider import Tellers
from tracker.fight import narration as core
from tracker.prose import counted, lines, listed, when
from tracker.systems.heroic import dice, intents
from tracker.systems.heroic.house_rules import by_turns
from tracker.systems.heroic.state import DOOM, HeroicFight, is_hostile

tell = Tellers(core.tell)


def terms(pay: bool, pay_tie: bool) -> str:
    return listed(filter(None, [when(pay, "to react"), when(pay_tie, "to break a tie")]))


def _going_for(audience: Audience[HeroicFight], targets: Sequence[Id], aims: Sequence[Intent]) -> str:
    if not targets and is_hostile(aims[0]):
        return "defends"
    return f"goes for {listed(map(intents.told, aims))}{when(targets, f' on {audience.names(targets)}')}"


def _rival(audience: Audience[HeroicFight], who: Id, total: int | None) -> str:
    return f"{audience.name(who)}'s {total}" if audience.sees(who) else audience.name(who)


def _size(size: int) -> str:
    return dice.in_words(size) if size else "nothing"


@tell.on
def _rolled(audience: Audience[HeroicFight], event: general.Rolled) -> str:
    if audience.players and not event.faces:
        return ""  # The next event gives the same total, with its effect.
    return core.roll(
        audience, event, " ".join(f"d{sides}:{face}" for sides, face in zip(event.sides, event.faces, strict=True))
    )


@tell.on
def _posted(audience: Audience[HeroicFight], event: events.Posted) -> str:
    if not audience.seen((event.who, *event.targets)):
        return ""
    doing = "reacts" if event.reaction else _going_for(audience, event.targets, event.intents)
    pool = when(event.pool and audience.sees(event.who), f" with {dice.names(event.pool)}")
    paying = audience.sheet(
        when(event.pay or event.pay_tie, f", and will pay {terms(event.pay, event.pay_tie)}"), event.who
    )
    if by_turns(audience.state) and not event.reaction and event.who not in audience.state.turn:
        paying += ", held for their turn"
    foes = audience.state.turn if event.reaction else event.targets
    traits = audience.sheet(" + ".join(event.traits), event.who, *foes)
    return lines(
        f"{audience.name(event.who)} {doing}{pool}{paying}",
        traits,
        audience.gm(event.passed_over and f"Passed over in the pool: {event.passed_over}"),
        audience.gm(event.text and f"Posted: {' '.join(event.text.split())}"),
    )


@tell.on
def _reaimed(audience: Audience[HeroicFight], event: events.Reaimed) -> str:
    said = f"{audience.name(event.who)} now {_going_for(audience, event.targets, event.intents)}"
    return when(audience.seen((event.who, *event.targets)), said)


@tell.on
def _said(audience: Audience[HeroicFight], event: events.Said) -> str:
    return audience.gm(f"{audience.name(event.who)} adds: {' '.join(event.text.split())}")


@tell.on
def _asset_kept(audience: Audience[HeroicFight], event: events.AssetKept) -> str:
    return audience.of(event.who, f"'s {event.name} lasts for the scene")


@tell.on
def _scene_set(audience: Audience[HeroicFight], event: events.SceneSet) -> str:
    return f"The scene's Distinctions: {listed(event.distinctions, most=20) or 'none'}"


@tell.on
def _ignored(audience: Audience[HeroicFight], event: events.Ignored) -> str:
    return audience.of(
        event.who, f"ignores {audience.name(event.by)}'s blow{audience.sheet(f', with {event.sfx}', event.who)}"
    )


@tell.on
def _chose(audience: Audience[HeroicFight], event: events.Chose) -> str:
    effects = f", effect {dice.names(event.effects)}" if event.effects else ", no effect die"
    post = audience.state.post_in(event.action_id)
    in_view = audience.seen((event.who, *(post.declared.targets if post else ())))
    return when(
        in_view, f"{audience.name(event.who)} has a total of {event.total}{effects}{when(event.how, f' ({event.how})')}"
    )


@tell.on
def _opposed(audience: Audience[HeroicFight], event: events.Opposed) -> str:
    return audience.of(event.who, f"needs {event.total} against the doom pool")


@tell.on
def _pay_changed(audience: Audience[HeroicFight], event: events.PayChanged) -> str:
    paying = terms(event.pay, event.pay_tie)
    return audience.sheet(audience.of(event.who, f"will pay {paying}" if paying else "will not pay"), event.who)


@tell.on
def _plot_points_changed(audience: Audience[HeroicFight], event: events.PlotPointsChanged) -> str:
    change = f"{'earns' if event.by > 0 else 'spends'} {abs(event.by)} PP for {event.reason}"
    return audience.sheet(audience.of(event.who, f"{change} ({event.left} left)"), event.who)


@tell.on
def _doom_changed(audience: Audience[HeroicFight], event: events.DoomChanged) -> str:
    moves = [
        f"{verb} {dice.grouped(sizes)}" for verb, sizes in (("spends", event.spent), ("gains", event.gained)) if sizes
    ]
    why = when(audience.sees(event.who), event.reason + when(event.who != DOOM, f" ({audience.name(event.who)})"))
    pool = dice.grouped(event.pool) or "empty"
    before = (Counter(event.pool) - Counter(event.gained) + Counter(event.spent)).elements()
    if event.spent and event.gained:
        return f"The doom pool goes from {dice.grouped(before)} to {pool}{when(why, f': {why}')}"
    return f"The doom pool {listed(moves) or 'stays'}{when(why, f' for {why}')}, and is {pool}"


@tell.on
def _opportunities_bought(audience: Audience[HeroicFight], event: events.OpportunitiesBought) -> str:
    buyer = audience.name(event.by) if event.by else "The Watcher"
    return f"{buyer} buys {event.count} of {audience.name(event.who)}'s opportunities"


def _step(audience: Audience[HeroicFight], step: Step, *, no_fee: bool) -> str:
    fee = when(not no_fee, "needs a fee and ")
    rival = _rival(audience, step.rival, step.total)
    return {
        "behind": f"behind {rival}, so it {fee}steps back",
        "tied": f"tied with {rival}, {'but pays to keep its size' if step.paid_off else 'so it steps back'}",
        "extraordinary": f"5 or more over {rival}, so it steps up {counted(step.by, 'size')}",
        "larger effect": f"up against {audience.name(step.rival)}'s larger effect die, so it steps back",
    }[step.reason]


@tell.on
def _judged(audience: Audience[HeroicFight], event: events.Judged) -> str:
    before, after = listed(map(_size, event.before)), listed(map(_size, event.after))
    rival = _rival(audience, event.rival, event.against) if event.against is not None else ""
    post = audience.state.post_in(event.action_id)
    no_fee = bool(post and post.declared.terms.no_fee)
    misses = f"the {before} do{when(len(event.before) < 2, 'es')} not land"
    if event.verdict in ("unpaid", "broke"):
        ahead = _rival(audience, event.steps[0].rival, event.steps[0].total)
        cause = "there is nothing to pay the fee with" if event.verdict == "broke" else "the fee is not paid"
        said = f"is behind {ahead} and {cause}, so {misses}"
    elif event.verdict in ("lands", "lost"):
        reasons = filter(
            None,
            [when(rival, f"meets {rival}"), *(f"is {_step(audience, step, no_fee=no_fee)}" for step in event.steps)],
        )
        result = (
            f"land{when(len(event.before) < 2, 's')}{when(before != after, f' as {after}')}"
            if event.verdict == "lands"
            else "falls below d4 and is lost, so nothing is charged"
        )
        said = f"{', and '.join(reasons) or 'has no foe ahead of it'}: the {before} {result}"
    else:
        said = {
            "defence": "is a defence: it counts for rank and pays nothing",
            "fails": f"is under {rival}, so {misses}",
            "holds": f"beats {rival}",
            "counters": f"beats {rival}, and pays to strike back with the {before}",
        }[event.verdict]
    return audience.of(event.who, f"'s {event.total} {said}")


@tell.on
def _rated(audience: Audience[HeroicFight], event: events.Rated) -> str:
    source = f" from {audience.name(event.by)}" if event.by is not None and event.by != event.who else ""
    if event.kind == "mob" and event.new > event.old:
        return audience.of(event.who, "has that die back")
    if event.kind == "mob":
        left = audience.sheet(f" ({event.new} left)", event.who)
        return audience.of(event.who, f"loses an Affiliation die to the {_size(event.effect)}{source}{left}")
    what = {"stress": f"{event.name} stress", "trauma": event.name.replace("-", " ")}.get(
        event.kind, f"{event.name} ({event.kind})"
    )
    if event.kind == "asset" and not event.new and event.action_id:
        return audience.of(event.who, f"has used up {event.name}")
    if event.new < event.old or not event.new:
        return audience.of(event.who, f"'s {what} goes from {_size(event.old)} to {_size(event.new)}")
    if not event.old:
        return audience.of(event.who, f"takes {_size(event.new)} {what}{when(event.kind != 'trauma', source)}")
    how = "is larger, so it replaces" if event.new == event.effect > event.old else "is no larger, so it steps up"
    blow = f"the {_size(event.effect)}{source} {how}" if event.kind != "trauma" else "it climbs from"
    return audience.of(event.who, f"'s {what} is now {_size(event.new)}: {blow} the {_size(event.old)}")


@tell.on
def _shrugged(audience: Audience[HeroicFight], event: events.Shrugged) -> str:
    return audience.of(
        event.who, f"is not harmed by the {_size(event.effect)} from {audience.name(event.by)}: {event.reason}"
    )


@tell.on
def _resolved(audience: Audience[HeroicFight], event: events.Resolved) -> str:
    return f"Round {audience.state.round} is resolved"
