"""A campaign on a real file, with short ways to play in it and ask about it."""

import random
import re
from functools import reduce

import pytest

from events.codec import TYPES
from events.history import Commanded
from events.refusal import Refusal
from events.store.filter import Filter
from tracker.audit.account import account
from tracker.language.completion import complete
from tracker.language.questions import Asker
from tracker.session import Session
from tracker.views import pasted_posts, rows
from tracker.views.board import Board


def seeded(seed):
    generator = random.Random(seed)
    return lambda _who, sides: generator.randint(1, sides)


class NoSnapshots:
    def last(self, *_):
        return None

    def keep(self, *_):
        return False


class Table(Session):
    def __init__(self, log, seed=0):
        super().__init__(log, seeded(seed))

    def __call__(self, script):
        """Plays lines, and gives what the GM was told."""
        return "\n".join(record.text for record in self.play(script) if not record.is_a(Commanded))

    def carry_out(self, line):
        """Within a transaction that is already open."""
        self.execute(self.read(line), line)

    def preview(self, line):
        """What an amendment would change."""
        return self.read(line).look_ahead(self.writer).changes

    def read_posts(self, pasted, *answers, typed=""):
        """How each was read, and the open questions."""
        asker = Asker(answers)
        return [each.reading for each in pasted_posts.read(self, pasted, asker, typed)], asker.open

    def paste(self, pasted, *answers):
        readings, questions = self.read_posts(pasted, *answers)
        assert questions == []
        self.post(readings)
        return readings

    def __getitem__(self, path):
        """`table["Ada/current/body"]` for a combatant, `table["doom"]` for the fight."""
        state = Board(self.fight).as_json()
        return reduce(lambda value, key: value[key], path.split("/"), state | state["combatants"])

    @property
    def owed(self):
        return [f"{each['what']} {each['who']}" for each in self["pending"] if each["required"]]

    @property
    def needs(self):
        return [each["needs"] for each in self["pending"] if each["required"]]

    def refuses(self, line, because=None):
        """The message names the cause, and nothing changes, on disk or in memory."""
        tip, state = self.log.tip(), self.fight and self.fight.copy()
        with pytest.raises(Refusal, match=because and re.escape(because)):
            self.run(line)
        assert (self.log.tip(), self.fight) == (tip, state)

    def completions(self, line):
        return complete(line, self.verbs, self.parse_context()).options

    def character(self, name):
        return next(each for each in self.campaign.roster.values() if each.name == name).stats

    def events(self, *tags):
        return [record.event for record in self.log.records(Filter(kinds=tuple(TYPES[tag] for tag in tags)))]

    def seq(self, words):
        """The latest event with these words."""
        return next(each.seq for each in self.log.records(Filter(), backwards=True) if words in each.text)

    def explain(self, seq, **options):
        return "\n".join(row.plain for row in rows.of_sections(account(self.timeline, seq, **options)))
