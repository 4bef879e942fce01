"""Writes a file that is there whole or not at all, and that never replaces another."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from events.refusal import Refusal


def _refuse_if_taken(path: Path) -> None:
    if os.path.lexists(path):
        raise Refusal(f"{path} already exists. Name a new file, or remove that one first.")


@contextmanager
def new_file(path: Path) -> Iterator[Path]:
    """Gives an empty file to fill, which takes the name once it is on the disk."""
    _refuse_if_taken(path)
    partial = path.with_name(f"{path.name}.{os.getpid()}.partial")
    try:
        with partial.open("xb") as file:
            yield partial
            os.fsync(file.fileno())
        _refuse_if_taken(path)
        partial.rename(path)
    except OSError as error:
        raise Refusal(f"{path} cannot be written: {error.strerror}.") from error
    finally:
        if os.path.lexists(partial):
            partial.unlink()
