import faulthandler
import os
import subprocess
import sys
import textwrap

import pytest

PATIENCE = 120  # seconds; only a hang takes so long


@pytest.fixture(autouse=True)
def watchdog(tmp_path, monkeypatch, capfd):
    """A hang ends the run with a traceback. Whatever an odd argument writes goes to a scratch folder."""
    monkeypatch.chdir(tmp_path)
    with capfd.disabled():
        terminal = os.dup(2)
    faulthandler.dump_traceback_later(2 * PATIENCE, exit=True, file=terminal)
    yield
    faulthandler.cancel_dump_traceback_later()
    os.close(terminal)


@pytest.fixture
def run_python():
    """Runs a program in an interpreter of its own, which has to end well and in silence. Returns its lines."""

    def run(program):
        command = [sys.executable, "-W", "ignore::DeprecationWarning", "-c", textwrap.dedent(program)]
        done = subprocess.run(command, capture_output=True, text=True, timeout=PATIENCE, check=False)
        assert (done.returncode, done.stderr) == (0, "")
        return done.stdout.splitlines()

    return run
