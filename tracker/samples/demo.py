"""The sample campaign. All of its characters are invented."""

from pathlib import Path

from tracker import files
from tracker.campaign import importing
from tracker.language.questions import Asker
from tracker.session import Session

FOLDER = Path(__file__).parent


def build(session: Session) -> None:
    for name in ("roster.csv", "roster.toml"):
        content = files.read_file(FOLDER / name).text
        session.enrol(importing.read(content, Asker(), is_toml=name.endswith(".toml")).entries)
    session.play(files.read_file(FOLDER / "demo.txt").text)
