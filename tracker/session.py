"""A campaign, open for play. The TUI, the shell and scripts all run their commands through here."""

from collections.abc import Iterable, Mapping
from functools import cache
from typing import Any

from events.chain import CAMPAIGN, Record, Tip
from events.fight import Ended, Rolled, RoundBegan
from events.refusal import Refusal
from events.store.faults import Unusable
from events.store.filter import Filter
from events.store.log import END, Log
from tracker.campaign.decider import CAMPAIGN_DECIDER
from tracker.campaign.fights import campaigns_part
from tracker.campaign.roster import Enrol, Enrolment, Rest, into_the_fight
from tracker.campaign.state import Campaign
from tracker.engine import dice
from tracker.engine.decider import Decision, Draw, Telling
from tracker.fight.parse_context import ParseContext
from tracker.fight.parsing import is_command, read_command, tidy
from tracker.fight.posts import Reading
from tracker.fight.state import Fight
from tracker.fight.system import load
from tracker.fight.verbs.general import GENERAL
from tracker.fight.verbs.rolling import Roll
from tracker.history import roster_sync
from tracker.history.amend.command import Amend
from tracker.history.disputes import Dispute, Ruling
from tracker.history.published_secrets import close_spent_commitments
from tracker.history.undo import Redo, Reroll, Undo
from tracker.history.what_if import WhatIf
from tracker.history.writer import HistoryCommand, Writer
from tracker.language.completion import verb_of
from tracker.language.matching import pick
from tracker.language.verbs import Command, typeable
from tracker.prose import shown

_IMPORT = "(roster import)"
"""The line of a command that nobody typed."""
HISTORY_COMMANDS = (Undo, Redo, Reroll, Amend, Dispute, Ruling, WhatIf)


@cache
def verbs(system: str | None) -> dict[str, type[Command]]:
    return (load(system).verbs if system else typeable(GENERAL)) | typeable(HISTORY_COMMANDS) | CAMPAIGN_DECIDER.verbs


class FightChanged(Refusal):
    """Another terminal has made a different fight current."""


class Session:
    def __init__(self, log: Log, draw: Draw = dice.random_die) -> None:
        self.log = log
        self.writer = Writer(log, draw)
        self.timeline = self.writer.timeline

    # A command's path, from top to bottom.

    def run(self, line: str, expected_fight: int | None = None) -> list[Record]:
        """Store one command whole, or refuse it. `expected_fight` was current as the line was written."""
        with self.writer.transaction() as written:
            self._check_current(line, expected_fight)
            self.execute(self.read(line), tidy(line))
        return written

    def read(self, line: str, pasted: str = "") -> Command:
        return read_command(tidy(line), self.verbs, self.parse_context(pasted))

    def execute(self, command: Command, line: str) -> None:
        """Within a transaction: append all that the command causes, then what has to follow any command."""
        writer = self.writer
        if isinstance(command, Roll) and command.word:
            close_spent_commitments(writer)  # Release 0.1.0 could leave one open.
        already_written = len(writer.written)
        carried_before = self.campaign.carried  # Not copied: an undo replaces the state, and leaves this alone.
        if isinstance(command, HistoryCommand):
            command.run(writer, line)
        elif isinstance(command, Decision):
            for stream, decision in self._decisions(command):
                writer.decide_and_append(stream, decision, line)
        roster_sync.after_command(writer, writer.written[already_written:], carried_before)
        close_spent_commitments(writer)
        if isinstance(command, Rest):
            writer.remarks += roster_sync.wounds_out_of_reach(self.fight, command)

    def _decisions(self, command: Decision) -> list[tuple[int, Decision]]:
        """The command, with the stream that decides it. Some of a fight's commands have a part in the campaign too."""
        if type(command) in CAMPAIGN_DECIDER.commands:
            return [(CAMPAIGN, command)]
        fight = self.parse_context().fight
        part = campaigns_part(command, fight)
        if part is None:
            return [(fight.id, command)]
        if fight.ended and not command.after_the_end:
            return [(CAMPAIGN, part)]
        return [(CAMPAIGN, part), (fight.id, command)]

    def _check_current(self, line: str, expected_fight: int | None) -> None:
        if expected_fight in (None, self.campaign.current):
            return
        verb = verb_of(line, self.verbs)
        if not (verb and verb.command.in_any_fight):
            now = f"is now {self.fight.name}" if self.fight else "has been undone"
            raise FightChanged(f"The current fight {now}, by another terminal. This was written before that.")

    # Other ways in.

    def play(self, script: str, expected_fight: int | None = None) -> list[Record]:
        """Store a whole script, or none of it."""
        lines = [(number, line) for number, line in enumerate(script.split("\n"), 1) if is_command(line)]
        with self.writer.transaction() as written:
            self._check_current("", expected_fight)
            for done, (number, line) in enumerate(lines):
                self.log.progress(done, len(lines))
                try:
                    self._play_line(line)
                except Unusable:
                    raise
                except Refusal as refusal:
                    raise Refusal(f"Line {number}, {shown(line)}: {refusal}") from refusal
        return written

    def _play_line(self, line: str) -> None:
        command = self.read(line)
        if isinstance(command, Amend) and not command.yes:
            # Its preview could show dice that this script has rolled and will not store.
            raise Refusal("In a script `amend` needs `yes`. `do` shows what it would change.")
        self.execute(command, tidy(line))

    def post(self, readings: Iterable[Reading], expected_fight: int | None = None) -> list[Record]:
        """Store all of these pasted posts, or none. Each is a command of its own."""
        with self.writer.transaction() as written:
            self._check_current("", expected_fight)
            for line, pasted in (each for reading in readings for each in reading.commands):
                self.execute(self.read(line, pasted), tidy(line))
        return written

    def enrol(self, entries: tuple[Enrolment, ...], into_fight: int | None = None) -> list[Record]:
        """Store these characters, or none of them. What changes nothing leaves nothing to undo.

        `into_fight` is the current fight, if they are to be in that too.
        """
        with self.writer.transaction() as written:
            self._check_current("", into_fight)
            command = Enrol(entries, self.writer.next_seq)
            if self.dry_run(command).drafts:
                self.execute(command, _IMPORT)
            for step in into_the_fight(entries, self.parse_context()) if into_fight else ():
                self.execute(step.bind(self.parse_context()), _IMPORT)
        return written

    def dry_run(self, command: Decision) -> Telling[Any]:
        """Decide a command on a copy of the state. It stores nothing, and stops short of any program die."""
        in_campaign = type(command) in CAMPAIGN_DECIDER.commands
        projection = self.writer.projection(CAMPAIGN if in_campaign else self.parse_context().fight.id)
        deciding = Telling(projection.decider, projection.state.copy(), dice.no_dice)
        deciding.decide(command)
        return deciding

    # How things stand.

    @property
    def campaign(self) -> Campaign:
        return self.writer.campaign

    @property
    def fight(self) -> Fight | None:
        return self.writer.fight

    @property
    def tip(self) -> Tip:
        return self.writer.tip

    @property
    def verbs(self) -> Mapping[str, type[Command]]:
        return verbs(self.fight.system if self.fight else None)

    def parse_context(self, pasted: str = "") -> ParseContext:
        return self.writer.parse_context(pasted)

    def _campaign_at(self, upto: int) -> Campaign:
        return self.campaign if upto == END else self.timeline.campaign(upto)

    def fights(self, *, players: bool = False, upto: int = END) -> dict[str, int]:
        """Players know of no what-if, and of no fight that is only prepared."""
        campaign = self._campaign_at(upto)

        def known(fight: int) -> bool:
            begun = Filter(fight=fight, kinds=(RoundBegan, Rolled, Ended))
            return fight not in campaign.branches and bool(fight == campaign.current or self.log.find(begun, last=upto))

        return {name: each for name, each in campaign.fights.items() if not players or known(each)}

    def fight_named(self, name: str = "", *, players: bool = False, upto: int = END) -> int:
        """Without a name, the fight that event `upto` belongs to, or else the current one."""
        if name:
            return pick(name, self.fights(players=players, upto=upto), "fight")
        campaign = self._campaign_at(upto)
        fight = (upto != END and self.log.record(upto).fight) or campaign.current
        if not fight:
            raise Refusal(
                "No fight has been started yet." if upto == END else f"No fight had started by event #{upto}."
            )
        return campaign.lineage(fight)[-1] if players else fight
