"""The palette: every verb's form and every page, found by its name, its help or another word for it."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from textual.command import DiscoveryHit, Hit, Hits, Provider
from textual.content import Content

from events.names import name_key
from tracker.language.verbs import describe
from tracker.tui.base import app_of
from tracker.tui.keys import PAGES
from tracker.tui.messages import OpenForm, OpenPage
from tracker.views.formats import FORMATS

_OTHER_WORDS = {
    "add": "new monster enemy npc create",
    "afflict": "resisted aura poison",
    "amend": "fix correct mistake edit past",
    "archive": "hide delete fight",
    "attack": "hit strike shoot punch",
    "backup": "save export",
    "character": "new player pc create",
    "damage": "hurt wound hp",
    "effect": "condition status stun buff duration",
    "end": "finish stop close",
    "fight": "new encounter combat battle start",
    "heal": "cure restore hp",
    "inflict": "damage hurt stress",
    "note": "comment memo",
    "odds": "chance probability",
    "out": "flee fled kill dead surrender defeat",
    "place": "move reorder initiative order tie swap delay",
    "remove": "delete kick",
    "replay": "history open load encounters",
    "report": "export share post summary recap forum",
    "roll": "dice initiative",
    "roster": "party import characters",
    "rules": "settings options",
    "set": "edit change hide hidden name stats",
    "sheet": "stats character statblock datafile",
    "track": "counter ammo arrows xp resource",
}
"""What people look for, where the name and the help do not say it."""


class _Item(NamedTuple):
    name: str
    help: str
    run: Callable[[], object]
    other_words: str = ""

    def score(self, query: str) -> float:
        """Each word has to start one of its own. Its name counts most, and its help least."""
        worth = {self.help: 1, _OTHER_WORDS.get(self.name.split()[0].lower(), ""): 2, self.other_words: 2, self.name: 3}
        typed = name_key(query).split()
        scores = [
            max(points * (f" {word}" in f" {name_key(text)}") for text, points in worth.items()) for word in typed
        ]
        return min(scores, default=0) + (name_key(query) == name_key(self.name))


class Everything(Provider):
    def _items(self) -> Iterator[_Item]:
        post = self.app.post_message
        for verb in map(describe, app_of(self.screen).session.verbs.values()):
            yield _Item(verb.name, verb.summary, partial(post, OpenForm(verb.name)))
        for page in (page for page in PAGES if page.name != "more"):
            yield _Item(
                page.name.capitalize(), page.help, partial(post, OpenPage(page.name)), " ".join(page.other_names)
            )
        for format in FORMATS:
            yield _Item(f"Report as {format}", "Copy the last round's post", partial(post, OpenPage("report", format)))
        yield _Item("Theme", "Change the colours", self.app.action_change_theme, "dark light")

    async def discover(self) -> Hits:
        for item in self._items():
            yield DiscoveryHit(Content(item.name), item.run, item.name, item.help)

    async def search(self, query: str) -> Hits:
        for item in self._items():
            if score := item.score(query):
                yield Hit(score, Content(item.name), item.run, item.name, item.help)
