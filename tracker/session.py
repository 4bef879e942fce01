"""A campaign, open for play. The TUI, the shell and scripts all run their commands through here."""

from collections.abc import Mapping
from functools import cache
from typing import Any

from events.chain import CAMPAIGN, Record
from events.fight import Ended, Rolled, RoundBegan
from events.refusal import Refusal
from events.store.faults import Unusable
from events.store.filter import Filter
from events.store.log import END
from tracker.campaign.decider import CAMPAIGN_DECIDER
from tracker.campaign.fights import SetDefaults
from tracker.campaign.roster import Enrol, Enrolment
from tracker.campaign.state import Campaign
from tracker.fight import dice
from tracker.fight.decider import Decision, Play
from tracker.fight.parsing import is_command, read_command, tidy
from tracker.fight.system import load
from tracker.fight.verbs.general import GENERAL
from tracker.fight.verbs.settings import Configure
from tracker.history.amend import Amend, Unagreed
from tracker.history.lookback import Dispute, Ruling, WhatIf
from tracker.history.scribe import Procedure, Scribe
from tracker.history.undo import Redo, Reroll, Undo
from tracker.language.matching import pick
from tracker.language.verbs import Command, typeable
from tracker.prose import shown

PROCEDURES = (Undo, Redo, Reroll, Amend, Dispute, Ruling, WhatIf)


@cache
def verbs(system: str | None) -> dict[str, type[Command]]:
    return (load(system).verbs if system else typeable(GENERAL)) | typeable(PROCEDURES) | CAMPAIGN_DECIDER.verbs


class Session(Scribe):
    @property
    def verbs(self) -> Mapping[str, type[Command]]:
        return verbs(self.fight.system if self.fight else None)

    def read(self, line: str, pasted: str = "") -> Command:
        return read_command(tidy(line), self.verbs, self.scope(pasted))

    def run(self, line: str, pasted: str = "") -> list[Record]:
        """Store one command whole, or refuse it."""
        return self.store(lambda: self.carry_out(line, pasted))

    def play(self, script: str) -> list[Record]:
        """Store a whole script, or none of it."""
        return self.store(lambda: self._play(script.split("\n")))

    def enrol(self, entries: tuple[Enrolment, ...]) -> list[Record]:
        """Store a roster file's characters, or none of them. A file that changes nothing leaves nothing to undo."""

        def work() -> None:
            if self.rehearse(enrol := Enrol(entries, self.tip.seq + 1)).drafts:
                self._perform(enrol, "(roster import)")

        return self.store(work)

    def _play(self, lines: list[str]) -> None:
        for number, line in enumerate(lines, 1):
            self.log.progress(number, len(lines))
            try:
                if is_command(line):
                    self.carry_out(line)
            except Unusable:
                raise
            except Unagreed as unagreed:
                # Its changes could show dice that this script rolled and will not store.
                advice = "in a script `amend` needs `yes`. `do` shows what it would change"
                raise Refusal(f"Line {number}: {advice}.") from unagreed
            except Refusal as refusal:
                raise Refusal(f"Line {number}, {shown(line)}: {refusal}") from refusal

    def carry_out(self, line: str, pasted: str = "") -> None:
        """One command, within a transaction."""
        command, line = self.read(line, pasted), tidy(line)
        if isinstance(command, Procedure):
            command.run(self, line)
        elif isinstance(command, Decision):
            self._perform(command, line)

    def _stream_of(self, command: Decision) -> int:
        return CAMPAIGN if type(command) in CAMPAIGN_DECIDER.commands else self.scope().fight.id

    def _perform(self, command: Decision, line: str) -> None:
        if self._stream_of(command) == CAMPAIGN:
            self.perform(CAMPAIGN, command, line)
            self.catch_up()
            return
        fight = self.scope().fight
        if isinstance(command, Configure) and command.default:
            self.perform(CAMPAIGN, SetDefaults(fight.system, tuple(command.settings(load(fight.system)))), line)
            if fight.ended:
                return
        self.perform(fight.id, command, line)
        if fight.ended:
            self.carry(fight.id)

    def rehearse(self, command: Decision) -> Play[Any]:
        """Decide a command on a copy of the state. It stores nothing, and stops short of any program die."""
        head = self.head(self._stream_of(command))
        play = Play(head.decider, head.state.copy(), dice.withheld)
        play.decide(command)
        return play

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
