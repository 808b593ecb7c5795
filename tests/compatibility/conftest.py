import os
from pathlib import Path

import pytest
from snapshots import HOW_TO_RECORD, compare

PROMISED = Path(__file__).with_name("promised")


@pytest.fixture
def recording():
    return os.environ.get("HALMA_RECORD") == "1"


@pytest.fixture
def keeps_promise(recording):
    """Holds some lines against a file in promised/. Recording only ever adds to the promise."""

    def check(name, lines):
        file = PROMISED / name
        broken, added = compare(file.read_text("utf-8").splitlines(), lines)
        if broken:
            pytest.fail("\n  ".join([f"{name} promises these, and they are gone or changed:", *broken]))
        if added and recording:
            file.write_text("".join(f"{line}\n" for line in sorted(set(lines))), "utf-8", newline="\n")
        elif added:
            pytest.fail("\n  ".join([f"These are new. To promise them for good, run {HOW_TO_RECORD}", *added]))

    return check
