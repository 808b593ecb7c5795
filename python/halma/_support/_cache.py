"""Where solved tables and trained weights are kept."""

import os
from pathlib import Path

from halma._support import _checks


def cache_folder() -> Path:
    folder = os.environ.get("HALMA_CACHE")
    if not folder:
        import platformdirs

        folder = platformdirs.user_cache_dir("halma", appauthor=False)
    return _checks.absolute_path(folder)
