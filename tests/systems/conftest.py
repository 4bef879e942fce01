import pytest

from tests.systems.pier_nine import SETUP


@pytest.fixture
def fight(table):
    """The Marvel Heroic fight that posts are pasted into. A file that needs another has its own."""
    table(SETUP)
    return table
