"""cibuildwheel would build just one wheel for each platform and each Python that the classifiers name."""

import os
import re
import subprocess
import sys
from pathlib import Path

PLATFORMS = [
    ("linux", "x86_64", "manylinux_x86_64"),
    ("linux", "aarch64", "manylinux_aarch64"),
    ("macos", "x86_64", "macosx_x86_64"),
    ("macos", "arm64", "macosx_arm64"),
    ("windows", "AMD64", "win_amd64"),
]


def main() -> None:
    minors = re.findall(r"Python :: 3\.(\d+)", Path("pyproject.toml").read_text("utf-8"))
    minors.append("14t")  # which no classifier can name
    for system, processor, tag in PLATFORMS:
        command = ["cibuildwheel", "--print-build-identifiers", "--platform", system]
        planned = subprocess.check_output(command, env=os.environ | {"CIBW_ARCHS": processor}, text=True).split()
        wanted = [f"cp3{minor}-{tag}" for minor in minors]
        if not planned or sorted(planned) != sorted(wanted):
            sys.exit(f"error: cibuildwheel would build {planned}, and not {wanted}")
        print(*planned)


if __name__ == "__main__":
    main()
