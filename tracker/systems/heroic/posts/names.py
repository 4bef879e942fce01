"""The names by which a post may speak of a fight's combatants, and of the poster's traits and SFX."""

import re
from collections import Counter
from collections.abc import Iterable

from events.base import Id
from tracker.language.questions import Asker
from tracker.systems.heroic import abilities, pools, sfx
from tracker.systems.heroic.posts.message import Cast
from tracker.systems.heroic.posts.tokens import Lexicon, Meaning, Phrase, Words, any_of, phrase_of
from tracker.systems.heroic.state import HeroicFight

_NO_NAME_ALONE = re.compile(any_of("no_names_alone"))


def _unique_parts(meanings: Iterable[tuple[Phrase, Meaning]]) -> dict[Phrase, Meaning]:
    """The first word of a name, its last, or all but one of those, where no other name has it too."""
    parts = []
    for phrase, meaning in meanings:
        own = {phrase[:1], phrase[-1:], phrase[1:], phrase[:-1]} - {(), phrase}
        parts += [(part, meaning) for part in own if part[0].isalpha() and not all(map(_NO_NAME_ALONE.fullmatch, part))]
    uses = Counter(part for part, _ in parts)
    return {part: meaning for part, meaning in parts if uses[part] == 1 and len("".join(part)) > 2}


class Names:
    def __init__(self, fight: HeroicFight) -> None:
        self.fight = fight
        spaced: dict[Phrase, Meaning] = {phrase_of(each.name): ("C", each.id) for each in fight.combatants.values()}
        run_together: dict[Phrase, Meaning] = {("".join(phrase),): each for phrase, each in spaced.items()}  # RedMoth
        mobs = [phrase_of(each.name) for each in fight.combatants.values() if "mob" in each.stats]
        places = {name[:1] for name in mobs if name[1:]}  # "The dock" is not the Dock Rats.
        self._whole = run_together | spaced
        self._parts = {part: each for part, each in _unique_parts(spaced.items()).items() if part not in places}
        self.combatants = Lexicon(self._whole, self._parts)
        self._by_poster: dict[Id, Lexicon] = {}

    def for_poster(self, who: Id) -> Lexicon:
        if who not in self._by_poster:
            self._by_poster[who] = self._with_traits(who)
        return self._by_poster[who]

    def _with_traits(self, who: Id) -> Lexicon:
        offered = pools.offered(self.fight, who, ())
        twins = Counter(phrase_of(trait.name) for trait in offered.values())
        traits: dict[Phrase, Meaning] = {
            phrase_of(trait.name if twins[phrase_of(trait.name)] == 1 else label): ("A", (label, trait))
            for label, trait in offered.items()
        }
        traits |= {tuple(word for word in phrase if word != "-"): each for phrase, each in traits.items()}  # Show Off
        not_distinctions = [
            pair for pair in traits.items() if abilities.standard_group(pair[1][1][1].group) != abilities.DISTINCTION
        ]
        known = [
            *(sfx.Sfx(name, steps) for name, steps in sfx.SFX.entries(self.fight).items()),
            *sfx.on_sheet(self.fight, who).values(),
        ]
        by_name: dict[Phrase, Meaning] = {phrase_of(each.name): ("X", each) for each in known}
        by_name |= {(*name[:-1], f"{name[-1]}s"): each for name, each in by_name.items() if name[1:]}  # She Power Dives
        by_name |= dict.fromkeys(map(phrase_of, ("area effect", "area sfx")), by_name[phrase_of("area attack")])
        return Lexicon(by_name | traits | self._whole, _unique_parts(not_distinctions) | self._parts, self.combatants)

    def _found_in(self, text: str) -> Words:
        return Words(text[:200], Asker(), self.combatants)

    def _all_in(self, heading: str) -> list[Id]:
        return [token.value for token in self._found_in(re.sub("_|(?<=[a-z])(?=[A-Z])", " ", heading)).unsettled("C")]

    def _starting(self, line: str) -> tuple[Id, int] | None:
        first = self._found_in(line).tokens[:1]
        is_first = first and first[0].kind == "C" and line[: first[0].start].strip().casefold() in ("", "the")
        return (first[0].value, first[0].end) if is_first else None

    @property
    def cast(self) -> Cast:
        return Cast(self._all_in, self._starting, lambda who: bool(self.fight[who].npc))
