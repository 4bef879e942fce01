"""Whatever goes in, a result or a clear refusal comes out. Inputs are seeded mutations of good ones."""

import io
import json
import random
import re
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from events import export
from events.refusal import Refusal
from events.store.filter import Filter
from tests.core.test_stat_blocks import SAMPLES
from tests.forging import exported, rechained
from tests.players import PLAYERS
from tests.systems.pier_nine import SAMPLE_POSTS, SETUP
from tracker import files
from tracker.campaign import importing
from tracker.campaign.roster import Enrol
from tracker.language import words
from tracker.language.completion import complete
from tracker.language.questions import Asker
from tracker.prose import UNSAFE
from tracker.samples.demo import FOLDER
from tracker.systems.heroic import notation
from tracker.systems.jags import tables_file
from tracker.views import preview

pytestmark = pytest.mark.soak

ODD = [
    *"\"',=+-#:;()[]{}\\\n\t\0\x1b ",
    "",
    "0",
    "-1",
    "9" * 30,
    "1" * 5000,
    "²",
    "٣",
    "ß",
    "İ",
    "李",
    "🎲",
    "d0",
    "0d6",
    "d",
    "[" * 1500,
    "a," * 900,
    "nan",
    "true",
    "[]",
    "{}",
]
POSTS = [
    "Ember: [b]Buddy d6[/b] + Speed d8 on Goons for mental stress +1PP. I'll spend a PP to react.\nRoll: 4, 5",
    "[quote]d12[/quote] 2D8, 2D6. Total was 13 with effect dice: D8, D6. Doom is now 4d6.",
    "1d10 + 2d8 ⇒ (7) + (1, 5) = 13",
    "D6 : 4 **(1)**\nD8 : 7 a 13 with a d10 effect die",
]


def mutations(goods, count, seed=0):
    luck = random.Random(count + seed)
    pieces = [re.findall(r"\w+|\W", good) for good in goods if good]
    for _ in range(count):
        tokens = list(luck.choice(pieces))
        for _ in range(luck.randint(1, 3)):
            at = luck.randrange(len(tokens) + 1)
            tokens[at : at + luck.randint(0, 2)] = [luck.choice(ODD if luck.random() < 0.5 else luck.choice(pieces))]
        yield "".join(tokens)


def survives(read, goods, count):
    results = 0
    for text in mutations(goods, count):
        try:
            read(text)
            results += 1
        except Refusal as refusal:
            assert 10 < len(str(refusal)) < 600 and not UNSAFE.search(str(refusal)), repr(text)
        except Exception as error:
            error.add_note(repr(text)[:500])
            raise
    assert 0 < results < count


@pytest.mark.parametrize("system", PLAYERS)
def test_commands(table, system, times):
    player = PLAYERS[system](table, 1)
    table("\n".join([*player.opening("F"), "add Ada", "add Brute npc", "next"]))
    goods = [*(player.line() for _ in range(100)), *(verb.example for verb in table.verbs.values())]

    def read(line):
        with suppress(Refusal):
            complete(line, table.verbs, table.parse_context())
        preview.preview_of(table, line)

    survives(read, goods, times(1500, 34_000))


def test_dice(sample, times):
    survives(
        lambda text: preview.preview_of(sample, f"roll Echo {text}"),
        ["4+4 7+7 2+1", "total=12", "3,4"],
        times(500, 50_000),
    )
    survives(notation.pool, ["2 d8 3 d6", "{0d4 + 1d6 + 2d8}k2", "6 2d8 10"], times(500, 50_000))


def test_posts(sample, times):
    sample("resume Rooftops\nundo\nnext")
    survives(sample.read_posts, POSTS, times(700, 50_000))


def test_posts_with_traits_and_threads(table, times):
    table(SETUP)
    survives(table.read_posts, list(SAMPLE_POSTS.values()), times(700, 50_000))


def test_stat_blocks(table, times):
    def read(content):
        table.dry_run(Enrol(importing.read(content, Asker()).entries, 1))

    sheets = sorted(each for each in SAMPLES.iterdir() if each.name != "expected.json")
    survives(read, [each.read_text("utf-8") for each in sheets], times(800, 50_000))


@pytest.mark.parametrize("name", ["roster.csv", "roster.toml"])
def test_rosters(table, name, times):
    def read(content):
        Path(name).write_text(content, "utf-8")
        table.dry_run(
            Enrol(importing.read(files.read_file(Path(name)).text, Asker(), is_toml="toml" in name).entries, 1)
        )

    survives(read, [(FOLDER / name).read_text("utf-8")], times(300, 50_000))


def test_tables(times):
    survives(tables_file.read, [(FOLDER / "jags-tables.toml").read_text("utf-8")], times(1000, 100_000))


@pytest.mark.parametrize("players", [False, True])
def test_exports(sample, times, players):
    good = b"".join(export.write(sample.log.records(Filter(), last=2), 2, players=players)).decode()
    survives(lambda text: list(export.Reader(io.BytesIO(text.encode()))), [good], times(500, 50_000))


@pytest.mark.parametrize("system", PLAYERS)
def test_exports_that_were_changed_and_chained_again(table, system, shell, times):
    """These get past the hashes. What is then imported has to be usable."""
    player, luck, statuses = PLAYERS[system](table, 2), random.Random(2), set()
    table("\n".join(player.opening("F")))
    for _ in range(50):
        player.step()
    header, rows = exported(shell)
    for attempt in range(times(20, 1000)):
        changed = [dict(row) for row in rows]
        row, key = luck.choice(changed), luck.choice(["body"] * 9 + ["at", "fight", "round", "command", "type", "text"])
        if isinstance(row[key], int):
            row[key] = luck.choice([-1, 0, 1, row[key] + 1, len(rows), 2**63])
        else:
            row[key] = next(mutations([row[key], rows[0][key]], 1, attempt))
        lines, new = "".join(f"{json.dumps(each)}\n" for each in (header, *rechained(changed))), Path("new.db")
        statuses.add(status := shell("import", "-", stdin=lines, campaign=new, status=None).status)
        for arguments in ("state --all", "log", "fights", "report", "stats", "do undo") if status == 0 else ():
            shell(*arguments.split(), campaign=new, status=None)
        new.unlink(missing_ok=True)
    assert statuses == {0, 1}


@given(st.lists(st.text(min_size=1), min_size=1, max_size=4))
def test_any_list_survives_quoting(items):
    (word,) = words.split(words.quote_all(items))
    assert (word.key, word.items) == ("", items)
