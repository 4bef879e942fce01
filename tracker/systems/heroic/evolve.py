"""How events change a Marvel Heroic fight."""

from msgspec.structs import replace

from events import fight as general
from events import heroic as events
from events.base import Id
from tracker.engine.decider import Evolvers
from tracker.fight import evolve as core
from tracker.systems.heroic.dice import rating_of
from tracker.systems.heroic.state import HeroicFight, Payment, Post, fingerprints, is_healing

evolve = Evolvers(core.evolve)


def _post(fight: HeroicFight, who: Id, action_id: int) -> Post:
    reaction = fight.reactions.get(who)
    return reaction if reaction and reaction.declared.action_id == action_id else fight.posts[who]


@evolve.on
def _round_began(fight: HeroicFight, event: general.RoundBegan) -> None:
    if event.round > 1:
        fight.last_round = {who: post for who, post in fight.posts.items() if post.chosen and fight.pays_in_doom(who)}
        fight.posts, fight.pasted_this_round = {}, {}
    fight.reactions, fight.excused, fight.resolved, fight.opening = {}, set(), False, {}
    fight.landed, fight.too_late = {}, {}


@evolve.on
def _turn_began(fight: HeroicFight, event: general.TurnBegan) -> None:
    fight.reactions, fight.excused, fight.landed, fight.too_late = {}, set(), {}, {}


@evolve.on
def _removed(fight: HeroicFight, event: general.Removed) -> None:
    fight.last_round.pop(event.who, None)
    post = fight.posts.pop(event.who, None)
    if post and post.judged:  # They have had their action, should they come back.
        fight.done.add(event.who)
    fight.reactions.pop(event.who, None)


@evolve.on
def _waived(fight: HeroicFight, event: general.Waived) -> None:
    post = fight.post_in(event.action_id)
    if post and post.chosen:
        post.opposed = 0
        return
    fight.excused.add(event.who)
    if post:
        del (fight.reactions if post.declared.reaction else fight.posts)[event.who]


def _note_as_usual(fight: HeroicFight, posted: events.Posted) -> None:
    if not (posted.reaction or is_healing(posted.intent)):
        fight.usual[posted.who] = posted


@evolve.on
def _posted(fight: HeroicFight, event: events.Posted) -> None:
    fight.begun = True
    fight.note_action_id(event.action_id)
    posts = fight.reactions if event.reaction else fight.posts
    if event.who in fight.opportunities_held:
        replaced = posts[event.who].declared.opportunities_used if event.who in posts else 0
        fight.opportunities_held[event.who] += replaced - event.opportunities_used
    posts[event.who] = Post(event, event.pay, event.pay_tie)
    _note_as_usual(fight, event)
    if event.text:
        _note_as_pasted(fight, event.text)


@evolve.on
def _said(fight: HeroicFight, event: events.Said) -> None:
    _note_as_pasted(fight, event.text)


def _note_as_pasted(fight: HeroicFight, text: str) -> None:
    for line in fingerprints(text):
        for seen in (fight.pasted_lines, fight.pasted_this_round):
            seen[line] = seen.get(line, 0) + 1


@evolve.on
def _reaimed(fight: HeroicFight, event: events.Reaimed) -> None:
    post, (first, *more) = _post(fight, event.who, event.action_id), event.intents
    aimed = {"targets": event.targets, "intent": first, "more_intents": tuple(more), "meets_doom": event.meets_doom}
    post.declared = replace(post.declared, **aimed)
    _note_as_usual(fight, post.declared)


@evolve.on
def _rolled(fight: HeroicFight, event: general.Rolled) -> None:
    if event.what != events.OPPOSITION:
        post = _post(fight, event.who, event.action_id)
        post.dice = list(zip(event.sides, event.faces, strict=True))
        post.opportunities, post.source = event.faces.count(1) or post.declared.ones, event.source


@evolve.on
def _chose(fight: HeroicFight, event: events.Chose) -> None:
    _post(fight, event.who, event.action_id).chosen = event


@evolve.on
def _opposed(fight: HeroicFight, event: events.Opposed) -> None:
    fight.posts[event.who].opposed = event.total


@evolve.on
def _pay_changed(fight: HeroicFight, event: events.PayChanged) -> None:
    post = _post(fight, event.who, event.action_id)
    post.pay, post.pay_tie = event.pay, event.pay_tie


def _note_payment(fight: HeroicFight, event: Payment) -> None:
    """Until it is resolved a post can be replaced, and then its payments are made good."""
    post = fight.post_by(event.who)
    if post and not post.judged and post.action_id == event.action_id:
        post.paid.append(event)


@evolve.on
def _plot_points_changed(fight: HeroicFight, event: events.PlotPointsChanged) -> None:
    fight[event.who].stats["pp"] = event.left
    _note_payment(fight, event)


@evolve.on
def _doom_changed(fight: HeroicFight, event: events.DoomChanged) -> None:
    fight.doom = event.pool
    _note_payment(fight, event)


@evolve.on
def _opportunities_bought(fight: HeroicFight, event: events.OpportunitiesBought) -> None:
    old = fight.last_round.get(event.who)
    post = old if old and old.action_id == event.action_id else _post(fight, event.who, event.action_id)
    post.opportunities = max(0, post.opportunities - event.count)
    post.ones_bought += event.count
    if event.by:
        fight.opportunities_held[event.by] = fight.opportunities_held.get(event.by, 0) + event.count


@evolve.on
def _shut_down(fight: HeroicFight, event: general.ShutDown) -> None:
    _note_payment(fight, event)


@evolve.on
def _asset_kept(fight: HeroicFight, event: events.AssetKept) -> None:
    fight.lasting_assets.setdefault(event.who, []).append(event.name)


@evolve.on
def _scene_set(fight: HeroicFight, event: events.SceneSet) -> None:
    fight.scene = event.distinctions


@evolve.on
def _ignored(fight: HeroicFight, event: events.Ignored) -> None:
    del fight.landed[event.who]
    fight.too_late.pop(event.who, None)


@evolve.on
def _shrugged(fight: HeroicFight, event: events.Shrugged) -> None:
    if event.intent:
        fight.too_late.setdefault(event.who, []).append(event)


@evolve.on
def _judged(fight: HeroicFight, event: events.Judged) -> None:
    _post(fight, event.who, event.action_id).judged = event


@evolve.on
def _rated(fight: HeroicFight, event: events.Rated) -> None:
    if event.kind in ("complication", "asset"):
        ratings = (fight.assets if event.kind == "asset" else fight.complications).setdefault(event.who, {})
        ratings[event.name] = event.new
        if not event.new:
            del ratings[event.name]
            if event.name in fight.lasting_assets.get(event.who, ()):
                fight.lasting_assets[event.who].remove(event.name)
    else:
        fight[event.who].stats[event.name] = event.new if event.kind == "mob" else rating_of(event.new)
    if event.effect and event.kind != "asset":
        fight.opening.setdefault(event.who, {}).setdefault(event.name, event.old)
        if event.by is not None and (event.new > event.old or event.kind == "mob"):
            fight.landed.setdefault(event.who, []).append(event)
    elif event.by is None:
        _note_payment(fight, event)


@evolve.on
def _resolved(fight: HeroicFight, event: events.Resolved) -> None:
    fight.resolved, fight.last_round = True, {}
