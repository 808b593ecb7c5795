import re
from pathlib import Path

HEADER = Path(__file__).parents[2] / "cpp" / "include" / "halma" / "halma.h"


def test_functions_structs_and_numbers(keeps_promise):
    """A struct is one line, so a field cannot be added to it or moved."""
    code = re.sub(r"/\*.*?\*/", "", HEADER.read_text("utf-8"), flags=re.DOTALL)
    declared = r"^HALMA_API [^;]*;|^typedef [^;{]*(?:\{[^}]*\}[^;]*)?;|^#define HALMA_MOVE.*|HALMA_\w+ = -?\d+"
    keeps_promise("c.txt", [" ".join(found.split()) for found in re.findall(declared, code, re.MULTILINE)])
