"""Stored campaigns always open, whole. Each released format has fixtures, which are never made again."""

import hashlib
import json
import lzma
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest
from msgspec import defstruct
from msgspec.structs import replace

from events import codec
from events.megs import Use
from events.store import schema
from events.store.log import Log
from tests.fixtures.record import states
from tests.players import PLAYERS
from tests.table import NoSnapshots, Table
from tests.test_manual import DOCS, blocks
from tracker.audit.verify import verify
from tracker.fight.system import load
from tracker.history.timeline import Timeline
from tracker.history.undone_dice import queued_dice
from tracker.history.upcast import as_told_in_0001
from tracker.systems.jags import rolls

FIXTURES = Path(__file__).parents[1] / "fixtures"
FROZEN = {
    "commitments-0001.jsonl": "6d6718800b350c9b76951abdfddbd739",
    "format-0001.db": "44028d836e7c38ae89e5d71d0e499d18",
    "format-0001.json": "025277ab4ce02082e83a27ba0b197496",
    "mid-blow-0001.jsonl": "a3f04cac4d0b366d7d2c8d772ab03c9c",
    "random-0001.db.xz": "5a98377516c7167f79b000c7ebdef098",
    "random-0001.json.xz": "1d0cebdf1770723dea08aaf8be73da07",
}
CORRECTED_SINCE_0001 = "29 commands would come out differently today, first at event #208"
"""In MEGS, one Last Ditch Defense at 2 points, two late dodges, and ten attacks on the unconscious. In Marvel Heroic,
a sheet whose Solo is now an Affiliation, and posts with a push, an asset or a usual pool against stress.
In JAGS, two held attacks that went together."""
READING = ["state --all", "log", "explain 30", "fights", "report", "stats", "verify", "export", "backup b.db", "odds"]


def unpacked(name, path):
    path.write_bytes(lzma.decompress((FIXTURES / f"{name}.db.xz").read_bytes()))
    return json.loads(lzma.decompress((FIXTURES / f"{name}.json.xz").read_bytes()))


def as_far_as(expected, actual):
    """`actual` without the keys that a later release has added. No combatant, post or the like counts as one."""
    if not (isinstance(expected, dict) and isinstance(actual, dict)):
        return actual
    has_fixed_keys = not expected.keys().isdisjoint(("combatants", "side", "targets", "shifts", "ties"))
    return {key: as_far_as(expected.get(key), actual[key]) for key in actual if key in expected or not has_fixed_keys}


def apart_from_corrected_rules(state):
    """MEGS has two more offers, Last Ditch Defense at 2 points cancels less, and the unconscious are easier to hit.

    In Marvel Heroic, the Watcher's 1s stay on offer for longer. JAGS offers blocks and dodges.
    """
    if state["system"] == "heroic":
        watchers = {"Doom", *(name for name, each in state["combatants"].items() if each["npc"])}
        pending = (each for each in state["pending"] if each["kind"] != "opportunity" or each["who"] not in watchers)
        return state | {"pending": list(pending)}
    unchecked = {"needs"} if any(each["out"] for each in state["combatants"].values()) else set()
    changed = {"block", "dodge", "collision", *(["last-ditch"] if state["rules"].get("last-ditch-cost") == "2" else [])}
    pending = (each for each in state["pending"] if each["kind"] not in changed)
    return state | {"pending": [{key: each[key] for key in each.keys() - unchecked} for each in pending]}


def assert_same(expected, actual):
    expected, actual = map(apart_from_corrected_rules, (expected, json.loads(json.dumps(actual))))
    assert as_far_as(expected, actual) == expected


def comparable(fight):
    """A queue of undone dice that has run empty is the same as none. Format 0001 did not say where values came from."""
    fight = replace(fight.copy(), undone_dice=queued_dice(fight))
    if fight.system == "heroic":
        fight.too_late = {}
        fight.usual = {who: as_told_in_0001(posted) for who, posted in fight.usual.items()}
        for post in (*fight.posts.values(), *fight.reactions.values(), *fight.last_round.values()):
            post.declared = as_told_in_0001(post.declared)
    if fight.system == "megs":
        fight.last_check = as_told_in_0001(fight.last_check)
        for action in fight.actions.values():
            action.efforts = [replace(effort, use=Use()) for effort in action.efforts]
    return fight


def revision(path):
    with closing(sqlite3.connect(path)) as db:
        return schema.revision(db, path)


@pytest.mark.parametrize("name", FROZEN)
def test_a_released_fixture_is_frozen(name):
    assert hashlib.sha256((FIXTURES / name).read_bytes()).hexdigest()[:32] == FROZEN[name]


def test_the_fixtures_hold_every_kind_of_event_between_them(path):
    def tags(campaign):
        with Log(campaign) as log:
            return {record.type for record in log.chained()}

    found = tags(shutil.copy(FIXTURES / "format-0001.db", path))
    for each in schema.REVISIONS:
        unpacked(f"random-{each}", path)
        assert revision(path) == each
        found |= tags(path)
    assert found == set(codec.TYPES)


def test_format_0001_opens_with_the_same_state_and_reading_never_writes(path, shell):
    before = shutil.copy(FIXTURES / "format-0001.db", path).read_bytes()
    expected = json.loads((FIXTURES / "format-0001.json").read_text("utf-8"))
    actual = json.loads(shell("state", "--all", "--json").out)
    for pair in zip(expected, actual, strict=True):
        assert_same(*pair)
    # A grapple, and a usual pool against stress.
    assert "2 commands would come out differently today, first at event #436" in shell("verify").out
    for line in READING:
        shell(*line.split(), status=None if line == "odds" else 0)
    assert path.read_bytes() == before and sorted(each.name for each in path.parent.iterdir()) == ["b.db", path.name]


def test_the_first_write_upgrades_the_file_after_a_backup(path, shell):
    shutil.copy(FIXTURES / "format-0001.db", path)
    before = shell("export").out
    shell("do", "note new")
    (backup,) = path.parent.glob("*.bak")
    assert (revision(path), revision(backup)) == ("0002", "0001") and shell("export", campaign=backup).out == before
    header, *rows = shell("export").out.splitlines()
    assert rows[:-2] == before.splitlines()[1:] and json.loads(header)["version"] == 2


def test_an_export_of_version_1_is_imported(path, shell):
    shutil.copy(FIXTURES / "format-0001.db", path)
    shell("import", "-", stdin=shell("export").out.replace('"version":2', '"version":1', 1), campaign="new.db")
    assert shell("state", "--all", "--json", campaign="new.db") == shell("state", "--all", "--json")


@pytest.mark.parametrize("format", schema.REVISIONS)
def test_random_fights_have_the_same_state_after_every_event(path, shell, format):
    """This fails if a change to `evolve`, or to what counts as owed, alters an old log."""
    expected = unpacked(f"random-{format}", path)
    with Log(path) as log:
        for seq, state in states(Table(log)):
            assert_same(expected["states"].pop(seq), state)
    said = shell("verify", "--receipt", expected["receipt"]).out
    assert expected["states"] == {} and "The receipt holds" in said
    assert CORRECTED_SINCE_0001 in said if format == "0001" else "corrected" not in said


@pytest.mark.parametrize("system", PLAYERS)
def test_old_fights_play_on_with_undo_and_amend(path, shell, system):
    receipt = unpacked("random-0001", path)["receipt"]
    with Log(path, "write") as log:
        log.execute("PRAGMA synchronous = OFF")
        table = Table(log)
        for seed in range(3):
            table(f'resume "{system} {seed}"')
            fight, first = comparable(table.fight), next(table.timeline.live(table.fight.id)).seq
            changes = table.preview(f"amend {first} insert note x")[1:]
            table(f"amend {first} yes insert note x")
            if changes == ["+ note x", "    now: GM's note: x"]:
                assert comparable(table.fight) == fight
            else:  # What follows an amendment is decided by today's rules, and the preview says so.
                assert any("rules" in change for change in changes)
            table("undo\nundo\nundo\nredo\nredo")
            # Dice that the amendment had to roll wait to come up again.
            assert replace(comparable(table.fight), undone_dice=fight.undone_dice) == fight
            player = PLAYERS[system](table, seed + 100)
            assert sum(bool(player.step()) for _ in range(60)) > 15
            assert table.fight == Timeline(log, NoSnapshots()).fight(table.fight.id)
    said = shell("verify", "--receipt", receipt).out
    assert "The receipt holds" in said and CORRECTED_SINCE_0001 in said


@pytest.mark.parametrize("system", PLAYERS)
def test_an_old_fight_verifies_wherever_this_release_takes_it_up(path, tmp_path, system):
    """An attack that the first release declared says less than one of today's, and its roll goes by what it says."""
    unpacked("random-0001", path)
    with Log(path) as old:
        records, fight = list(old.chained()), Timeline(old).campaign().fights[f"{system} 0"]
    cuts, amending = [], False
    for record in (each for each in records if each.fight == fight):
        if record.command == record.seq and not amending:
            cuts.append(record.seq)
        amending = record.type == "rewound" or (amending and record.type != "amended")
    for cut in cuts[10::4][:12]:
        with Log(tmp_path / f"{cut}.db", "write") as log:
            log.execute("PRAGMA synchronous = OFF")
            with log.writing():
                log.insert(records[: cut - 1])
            player = PLAYERS[system](Table(log), cut)
            for _ in range(12):
                player.step()
            assert verify(log).tip == log.tip() and log.tip().seq >= cut


@pytest.mark.parametrize(
    ("fight", "rolls", "dp", "condition"),
    [
        ("Damage", "Vera 14, Cop 13", 13, "dazed"),
        ("Wound", "Cop 11", 18, "stunned"),
        ("Twice", "Vera 10, Vera 12, Vera 15", 14, None),
        ("Beam", "Cop 17", 30, "dazed"),
    ],
)
def test_a_jags_fight_that_was_left_mid_blow_ends_as_in_the_first_release(shell, fight, rolls, dp, condition):
    shell("import", FIXTURES / "mid-blow-0001.jsonl")
    lines = ["roll {} total={}".format(*each.split()) for each in rolls.split(", ")]
    shell("play", "-", stdin="\n".join([f"resume {fight}", *lines]))
    state = json.loads(shell("state", "--json").out)
    cop = state["combatants"]["Cop"]
    assert (cop["current"]["dp"], cop["condition"], state["pending"]) == (dp, condition, [])


def test_a_new_rule_does_not_reopen_a_settled_fight(table, monkeypatch):
    table("fight F jags\nadd Ada skill=15 base-damage=3\nadd Bo dp=90\nattack Ada Bo now")
    table("roll Ada total=5\nroll Ada total=5")
    monkeypatch.setattr(rolls, "_after_a_hit", lambda *_: pytest.fail("the fold consulted a rule"))
    assert Timeline(table.log, NoSnapshots()).fight(table.fight.id) == table.fight and table.owed == []


def test_a_snapshot_does_not_outlive_the_shape_of_the_state(table, monkeypatch):
    table("fight F megs\nadd Ada hp=0\n" + "set Ada hp+=1\n" * 100)
    megs = load("megs")
    assert table.timeline.snapshots.last(1, 0, table.tip.seq, megs.state)

    with_a_new_field = defstruct("MegsFight", [("edits", int, 0)], bases=(megs.state,), kw_only=True)
    monkeypatch.setattr(megs, "state", with_a_new_field)
    assert table.timeline.snapshots.last(1, 0, table.tip.seq, with_a_new_field) is None
    assert Timeline(table.log).fight(1)[1].stats["hp"] == 100 and verify(table.log)


@pytest.mark.parametrize("line", ["atack Ada", "amend 20 insert note x", "remove Nobody"])
def test_a_command_that_stores_nothing_leaves_an_old_file_as_it_is(path, shell, line):
    shutil.copy(FIXTURES / "format-0001.db", path)
    shell("do", line, status=1)
    assert path.read_bytes() == (FIXTURES / "format-0001.db").read_bytes() and not list(path.parent.glob("*.bak"))


def test_commitments_that_the_first_release_let_pass_still_verify_and_are_named(shell):
    """There a word could be anything, a secret could be used twice, and a roll, `remove` or `end` left one unopened."""
    export = FIXTURES / "commitments-0001.jsonl"
    shell("import", export)
    said = shell("verify").out
    assert "4 commitments: 1 opened, 0 voided, 0 dropped, 3 still open" in said and "corrected" not in said
    assert "already published gave other dice at #23" in said
    check = [sys.executable, "-I", "-S", "-c", blocks(DOCS / "formats.md", "python")[0][1], export]
    assert subprocess.check_output(check, text=True).strip() == shell("receipt").out.splitlines()[-1]
    shell("do", "amend 4 yes insert note earlier")
    assert "3 dropped, 0 still open" in shell("verify").out
