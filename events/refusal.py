"""The one kind of error that a user is meant to see."""


class Refusal(Exception):
    """Nothing was stored. The message names the cause and, where it can, what would work."""


class Corrupt(Refusal):
    """The record is not as it was written."""
