"""The API reference is complete. `.ci/docs` builds it, and so checks that all its names exist."""

import re
from pathlib import Path

from public_api import exported

PAGES = Path(__file__).parents[2] / "docs" / "api"


def test_every_public_name_has_an_entry():
    text = "".join(page.read_text("utf-8") for page in PAGES.glob("*.md"))
    assert set(exported()) <= set(re.findall(r"^::: halma\.(\S+)", text, re.MULTILINE))
