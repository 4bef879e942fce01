"""A Marvel Heroic fight, and how its events change it."""

from msgspec import Struct

from events import fight as general
from events import heroic as events
from events.base import Id
from events.heroic import Chose, Posted
from tracker.engine.decider import Evolvers
from tracker.fight import evolve as core
from tracker.fight.state import GM, Fight
from tracker.systems.heroic.dice import Die, rating_of

DOOM = GM


def is_hostile(intent: events.Intent) -> bool:
    return intent.aim in ("stress", "complication")


class Post(Struct):
    """One pool, from its declaration until the round ends."""

    declared: Posted
    pay: bool
    pay_tie: bool
    dice: list[Die] = []
    chosen: Chose | None = None
    opposed: int | None = None
    opportunities: int = 0
    """Its ones that nobody has bought."""
    paid: list[events.PlotPointsChanged | events.DoomChanged] = []
    judged: events.Judged | None = None

    @property
    def who(self) -> Id:
        return self.declared.who

    @property
    def action_id(self) -> int:
        return self.declared.action_id

    @property
    def total(self) -> int:
        return self.chosen.total if self.chosen else 0

    @property
    def effects(self) -> tuple[int, ...]:
        return self.chosen.effects if self.chosen else ()


class HeroicFight(Fight, kw_only=True):
    gm_name: str = "Doom"
    doom: tuple[int, ...] = (6, 6)
    posts: dict[Id, Post] = {}
    reactions: dict[Id, Post] = {}
    excused: set[Id] = set()
    """Those whose post, or whose reaction to this action, was waived."""
    resolved: bool = False
    complications: dict[Id, dict[str, int]] = {}
    assets: dict[Id, dict[str, int]] = {}
    opening: dict[Id, dict[str, int]] = {}
    """What a stress or complication stood at when the round began, where it has changed since."""
    usual: dict[Id, Posted] = {}

    def post_in(self, action_id: int) -> Post | None:
        for posts in (self.posts, self.reactions):
            for post in posts.values():
                if post.declared.action_id == action_id:
                    return post
        return None

    def post_by(self, who: Id) -> Post | None:
        return self.reactions.get(who) or self.posts.get(who)

    def ratings(self, kind: str, who: Id) -> dict[str, int]:
        """Their assets, or else their complications."""
        return (self.assets if kind == "asset" else self.complications).get(who, {})

    def pays_in_doom(self, who: Id) -> bool:
        return who == DOOM or bool(self.sheet(who).npc)


evolve = Evolvers(core.evolve)
evolve.ignore(events.Shrugged)


def _post(fight: HeroicFight, who: Id, action_id: int) -> Post:
    reaction = fight.reactions.get(who)
    return reaction if reaction and reaction.declared.action_id == action_id else fight.posts[who]


@evolve.on
def _round_began(fight: HeroicFight, event: general.RoundBegan) -> None:
    if event.round > 1:
        fight.posts = {}
    fight.reactions, fight.excused, fight.resolved, fight.opening = {}, set(), False, {}


@evolve.on
def _turn_began(fight: HeroicFight, event: general.TurnBegan) -> None:
    fight.reactions, fight.excused = {}, set()


@evolve.on
def _removed(fight: HeroicFight, event: general.Removed) -> None:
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


@evolve.on
def _posted(fight: HeroicFight, event: events.Posted) -> None:
    fight.begun = True
    fight.note_action_id(event.action_id)
    (fight.reactions if event.reaction else fight.posts)[event.who] = Post(event, event.pay, event.pay_tie)
    if not event.reaction and event.intent.aim != "recovery":
        fight.usual[event.who] = event


@evolve.on
def _rolled(fight: HeroicFight, event: general.Rolled) -> None:
    if event.what != events.OPPOSITION:
        post = _post(fight, event.who, event.action_id)
        post.dice = list(zip(event.sides, event.faces, strict=True))
        post.opportunities = event.faces.count(1)
        post.paid = []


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


def _note_payment(fight: HeroicFight, event: events.PlotPointsChanged | events.DoomChanged) -> None:
    """Until its dice are rolled a post can be replaced, and then its payments are made good."""
    post = fight.post_by(event.who)
    if post and not post.chosen and post.action_id == event.action_id:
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
    _post(fight, event.who, event.action_id).opportunities -= event.count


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
    else:
        fight[event.who].stats[event.name] = event.new if event.kind == "mob" else rating_of(event.new)
    if event.effect and event.kind != "asset":
        fight.opening.setdefault(event.who, {}).setdefault(event.name, event.old)


@evolve.on
def _resolved(fight: HeroicFight, event: events.Resolved) -> None:
    fight.resolved = True
