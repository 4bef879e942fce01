"""The fight that sample posts are pasted into, and the posts that several tests use."""

import json
import tomllib
from pathlib import Path

SAMPLES = Path(__file__).parents[1] / "samples"
SETUP = (SAMPLES / "posts-setup.txt").read_text("utf-8")
EXPECTED = json.loads((SAMPLES / "posts" / "expected.json").read_text("utf-8"))
SAMPLE_POSTS = {name: (SAMPLES / "posts" / name).read_text("utf-8") for name in EXPECTED}
MORE_POSTS = tomllib.loads((SAMPLES / "more-posts.toml").read_text("utf-8"))["post"]
WEIGHED_POSTS = tomllib.loads((SAMPLES / "weighed-posts.toml").read_text("utf-8"))
DOUBTED_POSTS = tomllib.loads((SAMPLES / "doubted-posts.toml").read_text("utf-8"))["post"]
PAGES = tomllib.loads((SAMPLES / "pages.toml").read_text("utf-8"))["page"]
VARIED_POSTS = [*SAMPLE_POSTS.values(), *(each["text"] for each in MORE_POSTS[::8])]
THREAD = SAMPLE_POSTS["thread.txt"]
HIT = "Bulwark hits Mirage. Total 15, effect d10."
READ = "post Bulwark Mirage total=15 effect=d10"


def outcome(fight, post):
    readings, questions = fight.read_posts(post)
    return [each.line for each in readings], [each.text for each in questions]
