"""An export as rows, and the chain that a forger would put over them."""

import json

from events import chain
from events.chain import Record, Tip


def exported(shell, *options):
    header, *rows = map(json.loads, shell("export", *options).out.splitlines())
    return header, rows


def rechained(rows):
    tip = Tip()
    for row in rows:
        row["hash"] = chain.link(tip.hash, *Record(**row).for_players()[:7])
        tip = Tip(row["seq"], row["hash"])
    return rows
