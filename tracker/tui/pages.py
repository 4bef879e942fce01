"""The pages that open over the fight."""

from datetime import datetime
from functools import partial

from events.fight import Rolled
from events.refusal import Refusal
from tracker.audit import transfer
from tracker.audit.account import account
from tracker.audit.fairness import fairness
from tracker.audit.ledger import ledger
from tracker.audit.verify import verify
from tracker.fight.display import Panel
from tracker.fight.names import by_name
from tracker.fight.system import load, system_names
from tracker.language.completion import verb_of
from tracker.language.words import quote, quote_all
from tracker.session import Session
from tracker.tui import jobs
from tracker.tui.desk import Desk
from tracker.tui.keys import KEYS
from tracker.tui.pager import Key, Pager
from tracker.tui.prefill import sheet_pairs
from tracker.views import campaign, foresight, reference, report, rows
from tracker.views.board import Board
from tracker.views.rows import Row, row

LEDGER = 100
"""How many of a character's events their ledger goes back. Years of them would take seconds."""


class Pages:
    def __init__(self, app: Desk) -> None:
        self.app = app
        self.session = app.session

    def _open(self, title: str, panels: list[Panel], *keys: Key) -> None:
        self.app.push_screen(Pager(title, rows.of_panels(panels), *keys))

    def help(self, typed: str = "") -> None:
        fight, verbs = self.session.fight, self.session.verbs
        if verb := verb_of(typed, verbs):
            self._open(
                verb.name, reference.of_verb(verb, fight), Key("f", "form", lambda _: self.app.open_form(verb.name))
            )
            return
        stats = [reference.of_stats(load(fight.system))] if fight else []
        self._open(
            "Help",
            [Panel("Keys", KEYS), reference.of_verbs("Verbs: any unique start will do", verbs.values()), *stats],
        )

    def account(self, seq: int) -> None:
        def dispute(_: object) -> None:
            self.app.open_form("dispute", given={"seq": str(seq)})

        def rule(_: object) -> None:
            disputed = (each for each in page.lines.values if each in self.session.campaign.disputes)
            self.app.open_form("ruling", given={"seq": str(next(disputed, seq))})

        def amend(at: object) -> None:
            record = self.session.log.record(at if isinstance(at, int) else seq)
            old = self.session.log.record(record.command).text
            self.app.open_form("amend", given={"seq": str(record.seq), "how": "replace", "command": old})

        page = Pager(
            "Account",
            lambda session: rows.of_sections(account(session.timeline, seq)),
            Key("d", "dispute", dispute, closes=False),
            Key("r", "ruling", rule, closes=False),
            Key("a", "amend this line", amend, closes=False),
            Key("p", "replay", lambda _: self.app.replay(self.session.log.record(seq).fight, seq)),
            cursor=seq,
        )
        self.app.push_screen(page)

    def last_roll(self) -> None:
        roll = self.session.timeline.latest(self.session.scope().fight.id, Rolled)
        if not roll:
            raise Refusal("Nothing has been rolled in this fight yet.")
        self.account(roll.seq)

    def sheet(self, board: Board, who: int) -> None:
        fight, name = board.fight.id, board.fight[who].name

        def page(session: Session) -> list[Row]:
            return rows.of_panels([board.sheet(who), *ledger(session.timeline, fight, name, latest=LEDGER)])

        self.app.push_screen(
            Pager("Sheet and ledger", page, Key("e", "edit", lambda _: self.app.open_form("set", who)))
        )

    def odds(self, line: str) -> None:
        self.app.push_screen(Pager("Odds", lambda session: rows.of_panels(foresight.odds(session, line)())))

    def tables(self) -> None:
        scope = self.session.scope()
        self._open("Tables", scope.system.presenter.tables(scope.fight))

    def stats(self) -> None:
        self.app.push_screen(Pager("Dice", lambda session: rows.of_panels(fairness(session.timeline))))

    def verify(self) -> None:
        self.app.push_screen(
            Pager("Verify", lambda session: [row(line, "good") for line in verify(session.log).lines()])
        )

    def back_up(self) -> None:
        log = self.session.log
        target = log.path.with_stem(f"{log.path.stem}-{datetime.now().astimezone():%Y-%m-%d-%H%M%S}")

        def page(session: Session) -> list[Row]:
            return [row(transfer.back_up(session.log, target), "good")]

        # A file that was deleted or replaced lives on only in this connection.
        self.app.push_screen(Pager("Back up", page if log.is_in_place else page(self.session)))

    def copy_post(self, format: str = "markdown") -> None:
        def post(session: Session) -> str:
            fight = session.fight_named(players=True)
            return report.report(session.timeline, fight, report.last_round(session.timeline, fight), format)

        def copy(text: str) -> None:
            self.app.copy_to_clipboard(text)
            self.app.notify(f"The last round's post is on the clipboard, as {format}.")

        jobs.start(self.app.screen, post, copy, self.app.complain)

    def rules(self, cursor: object = None) -> None:
        fight = self.session.fight
        page = list(campaign.house_rules(self.session.campaign, fight))

        def change(key: object, step: int, flag: str) -> None:
            if fight and isinstance(key, str):
                switch = load(fight.system).switch[key]
                choice = switch.choices[(switch.choices.index(switch(fight)) + step) % len(switch.choices)]
                self.app.submit(f"rule {key}={choice} {flag}")
            self.rules(key)

        keys = (
            Key("enter", "change", lambda key: change(key, 1, "")),
            Key("d", "make default", lambda key: change(key, 0, "default")),
        )
        self.app.push_screen(Pager("House rules", page, *keys, cursor=cursor))

    def roster(self) -> None:
        def edit(who: object) -> None:
            if isinstance(who, int) and (character := self.session.campaign.roster.get(who)):
                given = {"name": quote(character.name), "system": character.system}
                self.app.open_form("character", given=given, pairs=sheet_pairs(character.system, character))

        def new(name: object) -> None:
            self.app.open_form("character", given={"system": str(name)}, pairs=sheet_pairs(str(name)))

        def choose_game(_: object) -> None:
            games = [row(load(name).title, "", name) for name in system_names()]
            self.app.push_screen(Pager("Which game?", games, Key("enter", "choose", new)))

        def ask(verb: str, who: object) -> None:
            named = by_name(self.session.campaign.roster.values(), self.session.fight)
            self.app.open_form(verb, given={"who": quote_all(name for name, each in named.items() if each.id == who)})

        def page(session: Session) -> list[Row]:
            roster = session.campaign.roster
            return [each._replace(hang=None) for each in rows.of_panel(campaign.roster(roster.values()), list(roster))]

        verbs = [Key(verb[0], verb, partial(ask, verb), closes=False) for verb in ("join", "rest", "award")]
        keys = Key("enter", "edit", edit, closes=False), Key("n", "new", choose_game, closes=False), *verbs
        self.app.push_screen(Pager("Roster", page, *keys))

    def disputes(self) -> None:
        state = self.session.campaign
        seqs = [each.about for disputes in state.disputes.values() for each in disputes]
        page = list(rows.of_panel(campaign.open_disputes(state), seqs))
        self.app.push_screen(Pager("Disputes", page, Key("enter", "account", lambda seq: self.account(int(str(seq))))))

    def audit(self) -> None:
        from tracker.tui.finders import AuditScreen

        self.app.push_screen(AuditScreen())

    def fights(self) -> None:
        from tracker.tui.finders import FightsScreen

        self.app.push_screen(FightsScreen())
