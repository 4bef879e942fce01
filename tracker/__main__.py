"""`python -m tracker` is the same as `roundbook`."""

from tracker.cli.main import main

main()
