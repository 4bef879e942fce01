"""What opens over the fight: a method for each name in `keys.PAGES`, which takes any words typed after it."""

from datetime import datetime
from functools import partial

from events.fight import Rolled
from events.refusal import Refusal
from tracker import text
from tracker.audit import transfer
from tracker.audit.account import account
from tracker.audit.fairness import fairness
from tracker.audit.ledger import ledger
from tracker.audit.verify import verify
from tracker.fight.display import Panel
from tracker.fight.params import by_name
from tracker.fight.system import load, system_names
from tracker.language.completion import verb_of
from tracker.language.matching import choose, pick
from tracker.language.verbs import describe
from tracker.language.words import quote, quote_all, unquote
from tracker.session import Session
from tracker.simulation.version import tactician_of
from tracker.tui import clipboard, jobs, keys
from tracker.tui.base import BaseApp
from tracker.tui.messages import OpenForm, Submit
from tracker.tui.pager import Key, Pager
from tracker.tui.prefill import sheet_pairs
from tracker.tui.replay import ReplayScreen
from tracker.tui.search import AuditScreen, FightsScreen
from tracker.tui.simulation import OPTIONS, SimulationPage, read_request
from tracker.views import campaign, preview, reference, rows
from tracker.views.board import Board
from tracker.views.formats import FORMATS
from tracker.views.report import report
from tracker.views.rows import Row, row
from tracker.views.story import last_round

LEDGER = 100
"""How many of a character's events their ledger goes back. Years of them would take seconds."""


class Pages:
    def __init__(self, app: BaseApp) -> None:
        self.app = app
        self.session = app.session

    def _open(self, title: str, panels: list[Panel], *keys: Key) -> None:
        self.app.push_screen(Pager(title, rows.of_panels(panels), *keys))

    def help(self, typed: str = "") -> None:
        fight, verbs = self.session.fight, self.session.verbs
        if (named := keys.typed_page(typed)) and named[0].name not in verbs:
            self._open(named[0].name, self._help_on(named[0]))
            return
        if verb := verb_of(typed, verbs):
            self._open(
                verb.name,
                reference.of_verb(verb, fight),
                Key("f", "form", lambda _: self.app.post_message(OpenForm(verb.name))),
            )
            return
        stats = [reference.of_stats(load(fight.system))] if fight else []
        pages = [(f"{page.name} {page.words}".strip(), keys.label(page.key), page.help) for page in keys.PAGES]
        panels = [
            Panel("Keys", keys.EDITING_KEYS),
            Panel("Pages: type the name, or press the key", pages),
            reference.of_verbs("Verbs: any unique start will do", verbs.values()),
        ]
        self._open("Help", [*panels, *stats])

    def _help_on(self, page: keys.Page) -> list[Panel]:
        key = [(f"Key: {keys.label(page.key)}",)] if page.key else []
        panels = [Panel(f"{page.name} {page.words}", [(page.help,), *key])]
        if page.name == "simulate" and self.session.fight:
            options = Panel("Options", [(" ".join(f"--{name}" for name in OPTIONS),)])
            return [*panels, options, *reference.of_verb(describe(tactician_of(self.session.fight).options))]
        return panels

    def account(self, typed: str = "") -> None:
        seq = text.number(typed.removeprefix("#"), "The event") if typed else self._last_roll()

        def dispute(_: object) -> None:
            self.app.post_message(OpenForm("dispute", given={"seq": str(seq)}))

        def rule(_: object) -> None:
            disputed = (each for each in page.lines.values if each in self.session.campaign.disputes)
            self.app.post_message(OpenForm("ruling", given={"seq": str(next(disputed, seq))}))

        def amend(at: object) -> None:
            record = self.session.log.record(at if isinstance(at, int) else seq)
            old = self.session.log.record(record.command).text
            self.app.post_message(OpenForm("amend", given={"seq": str(record.seq), "how": "replace", "command": old}))

        page = Pager(
            "Account",
            lambda session: rows.of_sections(account(session.timeline, seq)),
            Key("d", "dispute", dispute, closes=False),
            Key("r", "ruling", rule, closes=False),
            Key("a", "amend this line", amend, closes=False),
            Key("p", "replay", lambda _: self._replay_at(seq)),
            cursor=seq,
        )
        self.app.push_screen(page)

    def _last_roll(self) -> int:
        roll = self.session.timeline.latest(self.session.parse_context().fight.id, Rolled)
        if not roll:
            raise Refusal("Nothing has been rolled in this fight yet.")
        return roll.seq

    def sheet(self, typed: str = "") -> None:
        if not (self.session.fight and self.session.fight.combatants):
            raise Refusal("Nobody is in a fight yet. `roster` shows the campaign's characters.")
        board = Board(self.session.fight.copy())
        named = {each.name: each.id for each in board.fight.combatants.values()}
        who = pick(typed if typed in named else unquote(typed), named, "combatant") if typed else min(named.values())
        fight, name = board.fight.id, board.fight[who].name

        def page(session: Session) -> list[Row]:
            return [*board.sheet(who), row(""), *rows.of_panels(ledger(session.timeline, fight, name, latest=LEDGER))]

        self.app.push_screen(
            Pager("Sheet and ledger", page, Key("e", "edit", lambda _: self.app.post_message(OpenForm("set", who))))
        )

    def odds(self, line: str = "") -> None:
        first, _, second = line.partition(" --versus ")
        self.app.push_screen(Pager("Odds", lambda session: rows.of_panels(preview.odds(session, first, second)())))

    def simulate(self, typed: str = "") -> None:
        self.app.push_screen(SimulationPage(read_request(self.session, typed)))

    def tables(self) -> None:
        context = self.session.parse_context()
        self._open("Tables", context.system.presenter.tables(context.fight))

    def stats(self) -> None:
        self.app.push_screen(Pager("Dice", lambda session: rows.of_panels(fairness(session.timeline))))

    def verify(self) -> None:
        self.app.push_screen(
            Pager("Verify", lambda session: [row(line, "good") for line in verify(session.log).lines()])
        )

    def backup(self) -> None:
        log = self.session.log
        target = log.path.with_stem(f"{log.path.stem}-{datetime.now().astimezone():%Y-%m-%d-%H%M%S}")

        def page(session: Session) -> list[Row]:
            return [row(transfer.back_up(session.log, target), "good")]

        # A file that was deleted or replaced lives on only in this connection.
        self.app.push_screen(Pager("Back up", page if log.is_in_place else page(self.session)))

    def report(self, typed: str = "markdown") -> None:
        format = choose(typed, FORMATS, "format")

        def post(session: Session) -> str:
            fight = session.fight_named(players=True)
            return report(session.timeline, fight, last_round(session.timeline, fight), format)

        def copy(written: str) -> None:
            clipboard.copy(self.app, written, f"The last round's post, as {format},", "use `roundbook report -o FILE`")

        jobs.start(self.app.screen, post, copy, self.app.show_refusal)

    def rules(self, cursor: object = None) -> None:
        fight = self.session.fight
        page = list(campaign.house_rules(self.session.campaign, fight))

        def change(key: object, step: int, flag: str) -> None:
            if fight and isinstance(key, str):
                house_rule = load(fight.system).house_rule[key]
                choice = house_rule.choices[
                    (house_rule.choices.index(house_rule(fight)) + step) % len(house_rule.choices)
                ]
                self.app.post_message(Submit(f"rule {key}={choice} {flag}"))
            self.app.call_later(self.rules, key)

        own_keys = (
            Key("enter", "change", lambda key: change(key, 1, "")),
            Key("d", "make default", lambda key: change(key, 0, "default")),
        )
        self.app.push_screen(Pager("House rules", page, *own_keys, cursor=cursor))

    def roster(self) -> None:
        def edit(who: object) -> None:
            if isinstance(who, int) and (character := self.session.campaign.roster.get(who)):
                given = {"name": quote(character.name), "system": character.system}
                self.app.post_message(
                    OpenForm("character", given=given, pairs=sheet_pairs(character.system, character))
                )

        def new(name: object) -> None:
            self.app.post_message(OpenForm("character", given={"system": str(name)}, pairs=sheet_pairs(str(name))))

        def choose_game(_: object) -> None:
            games = [row(load(name).title, "", name) for name in system_names()]
            self.app.push_screen(Pager("Which game?", games, Key("enter", "choose", new)))

        def ask(verb: str, who: object) -> None:
            named = by_name(self.session.campaign.roster.values(), self.session.fight)
            self.app.post_message(
                OpenForm(verb, given={"who": quote_all(name for name, each in named.items() if each.id == who)})
            )

        def page(session: Session) -> list[Row]:
            roster = session.campaign.roster
            return [each._replace(hang=None) for each in rows.of_panel(campaign.roster(roster.values()), list(roster))]

        verbs = [Key(verb[0], verb, partial(ask, verb), closes=False) for verb in ("join", "rest", "award")]
        own_keys = Key("enter", "edit", edit, closes=False), Key("n", "new", choose_game, closes=False), *verbs
        self.app.push_screen(Pager("Roster", page, *own_keys))

    def disputes(self) -> None:
        state = self.session.campaign
        seqs = [each.about for disputes in state.disputes.values() for each in disputes]
        page = list(rows.of_panel(campaign.open_disputes(state), seqs))
        self.app.push_screen(Pager("Disputes", page, Key("enter", "account", lambda seq: self.account(str(seq)))))

    def audit(self) -> None:
        self.app.push_screen(AuditScreen())

    def replay(self, typed: str = "") -> None:
        self.replay_from(self.session.fight_named(unquote(typed)) if typed else 0)

    def replay_from(self, fight: int) -> None:
        """For 0, the list of fights."""
        self.app.push_screen(ReplayScreen(fight) if fight else FightsScreen())

    def _replay_at(self, seq: int) -> None:
        self.app.push_screen(ReplayScreen(self.session.writer.record_of_a_fight(seq).fight, seq))

    def more(self) -> None:
        self.app.action_command_palette()

    def quit(self) -> None:
        self.app.exit()
