"""What differs between the systems that the tests run on."""

import os
import sys

import pytest

ROUNDBOOK = (sys.executable, "-m", "tracker")
"""The program as a process of its own."""

unix_only = pytest.mark.skipif(os.name == "nt", reason="it tests something that only Unix has")
linux_only = pytest.mark.skipif(sys.platform != "linux", reason="it tests something that only Linux has")
