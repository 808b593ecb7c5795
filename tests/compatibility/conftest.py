import os
from pathlib import Path

import pytest
from snapshots import HOW_TO_RECORD

PROMISED = Path(__file__).with_name("promised")


@pytest.fixture
def recording():
    return os.environ.get("HALMA_RECORD") == "1"


@pytest.fixture
def keeps_promise(recording):
    """Compares some lines with a golden file in promised/, so that every change of the interface shows in a diff."""

    def check(name, lines):
        file, found = PROMISED / name, "".join(f"{line}\n" for line in sorted(set(lines)))
        if recording:
            file.write_text(found, "utf-8", newline="\n")
        assert found == file.read_text("utf-8"), f"if this change is meant, run {HOW_TO_RECORD}"

    return check
