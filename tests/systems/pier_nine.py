"""The fight that sample posts are pasted into, and the posts that several tests use."""

import json
from pathlib import Path

SAMPLES = Path(__file__).parents[1] / "samples"
SETUP = (SAMPLES / "posts-setup.txt").read_text("utf-8")
EXPECTED = json.loads((SAMPLES / "posts" / "expected.json").read_text("utf-8"))
SAMPLE_POSTS = {name: (SAMPLES / "posts" / name).read_text("utf-8") for name in EXPECTED}
THREAD = SAMPLE_POSTS["thread.txt"]
HIT = "Bulwark hits Mirage. Total 15, effect d10."
READ = "post Bulwark Mirage total=15 effect=d10"


def outcome(fight, post):
    readings, questions = fight.read_posts(post)
    return [each.line for each in readings], [each.text for each in questions]
