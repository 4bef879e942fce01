"""The sample campaign. All of its characters are invented."""

from pathlib import Path

from tracker import files
from tracker.campaign import roster_files
from tracker.session import Session

FOLDER = Path(__file__).parent


def build(session: Session) -> None:
    for name in ("roster.csv", "roster.toml"):
        session.enrol(roster_files.read(FOLDER / name).entries)
    session.play(files.read_file(FOLDER / "demo.txt").text)
