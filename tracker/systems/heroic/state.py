"""A Marvel Heroic fight as its events have left it."""

import zlib

from msgspec import Struct
from msgspec.structs import replace

from events import fight as general
from events import heroic as events
from events.base import Id
from events.heroic import Chose, Posted
from tracker.fight.state import GM, Fight
from tracker.systems.heroic.dice import Die

DOOM = GM
Payment = events.PlotPointsChanged | events.DoomChanged | events.Rated | general.ShutDown


def is_hostile(intent: events.Intent) -> bool:
    return intent.aim in ("stress", "complication")


def is_healing(intent: events.Intent) -> bool:
    return intent.aim in ("recovery", "relief")


def fingerprints(pasted: str) -> list[int]:
    """One for each line that has words, whatever its spacing and marks."""
    letters = ("".join(filter(str.isalnum, line)).casefold() for line in pasted.split("\n"))
    return [zlib.crc32(each.encode()) for each in letters if each]


class Post(Struct):
    """One pool, from its declaration until the round ends."""

    declared: Posted
    pay: bool
    pay_tie: bool
    dice: list[Die] = []
    chosen: Chose | None = None
    opposed: int | None = None
    source: str = ""
    """Of its dice, once they are rolled."""
    opportunities: int = 0
    """Its ones that nobody has bought."""
    ones_bought: int = 0
    paid: list[Payment] = []
    judged: events.Judged | None = None

    @property
    def who(self) -> Id:
        return self.declared.who

    @property
    def action_id(self) -> int:
        return self.declared.action_id

    @property
    def terms(self) -> events.Terms:
        """With any die that was bought for its total after the roll."""
        terms = self.declared.terms
        return replace(terms, summed=max(terms.summed, len(self.chosen.summed))) if self.chosen else terms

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
    last_round: dict[Id, Post] = {}
    """The Watcher's posts of the round before, while their 1s can still be bought."""
    opportunities_held: dict[Id, int] = {}
    """The Watcher's opportunities that each has bought, and not yet used."""
    lasting_assets: dict[Id, list[str]] = {}
    scene: tuple[str, ...] = ()
    """Its Distinctions."""
    landed: dict[Id, list[events.Rated]] = {}
    """What has just hit each of them."""
    too_late: dict[Id, list[events.Shrugged]] = {}
    """What came after that, and found them out."""
    pasted_lines: dict[int, int] = {}
    """How often each line has been in a pasted post, by its fingerprint."""
    pasted_this_round: dict[int, int] = {}
    """The part of those counts that is of this round."""

    @property
    def gm_name_in_commands(self) -> str:
        return "doom pool"

    @property
    def recent_posts(self) -> list[Post]:
        """Those whose 1s can still be bought."""
        return [*self.last_round.values(), *self.posts.values(), *self.reactions.values()]

    def post_in(self, action_id: int) -> Post | None:
        for posts in (self.posts, self.reactions):
            for post in posts.values():
                if post.declared.action_id == action_id:
                    return post
        return None

    def post_by(self, who: Id) -> Post | None:
        return self.reactions.get(who) or self.posts.get(who)

    def are_allies(self, who: Id, other: Id | None) -> bool:
        """Nobody is their own ally."""
        return other is not None and other != who and self[other].side_key == self[who].side_key

    def ratings(self, kind: str, who: Id) -> dict[str, int]:
        """Their assets, or else their complications."""
        return (self.assets if kind == "asset" else self.complications).get(who, {})

    def pays_in_doom(self, who: Id) -> bool:
        return who == DOOM or bool(self.sheet(who).npc)
