"""check_wheel.py WHEEL: the wheel is small and complete, and does its main job once it is installed."""

import json
import re
import shutil
import subprocess
import sys
import sysconfig
import zipfile
from pathlib import Path

import halma

ROOT = Path(__file__).resolve().parents[2]
MOST_BYTES = 10_000_000
MIDDLE_GAME = "16/12A1A1/9BB1BB2/9B3BA1/11BB1B1/16/11BBB2/5A5B4/4AA5BB3/9A1B4/5AAAAB6/A3B2A8/6A9/3A2B9/A15/AA2A11 B 22"


def require(holds: object, complaint: str) -> None:
    if not holds:
        sys.exit(f"error: {complaint}")


def check_contents(path: Path) -> None:
    size = path.stat().st_size
    require(size < MOST_BYTES, f"{path.name} has {size:,} bytes")
    with zipfile.ZipFile(path) as wheel:
        names = {name for name in wheel.namelist() if not name.endswith("/")}
        cores = [name for name in names if re.fullmatch(r"halma/_core\..*(so|pyd)", name)]
        require(len(cores) == 1, f"the wheel has these extensions: {cores}")
        core = wheel.read(cores[0])

    package = ROOT / "python"
    sources = {
        file.relative_to(package).as_posix()
        for file in package.rglob("*.*")
        if file.suffix not in (".pyc", ".pyd", ".so")
    }
    missing = (sources | {"halma/_core.pyi", "halma/py.typed", "halma/web/static/index.html"}) - names
    require(not missing, f"the wheel lacks {sorted(missing)}")
    strays = [name for name in names - sources - set(cores) if not re.match(r"halma(-.*\.dist-info|\.libs)/", name)]
    require(not strays, f"the wheel should not have {sorted(strays)}")

    weights = sorted(ROOT.glob("cpp/weights/*.weights"))
    require(weights, "cpp/weights is empty")
    for file in weights:
        require(file.read_bytes() in core, f"{file.name} is not compiled into the extension")
    print(f"{path.name}: {size:,} bytes, {len(names)} files, {len(weights)} sets of weights")


def check_main_job() -> None:
    installed = Path(halma.__file__).resolve().is_relative_to(Path(sys.prefix).resolve())
    require(installed, f"halma comes from {halma.__file__}, not from the wheel")
    program = shutil.which("halma", path=sysconfig.get_path("scripts"))
    require(program, "the command halma is not installed")
    found = json.loads(subprocess.check_output([str(program), "analyse", "--fen", MIDDLE_GAME, "--depth=8", "--json"]))
    game = halma.Game("halma", MIDDLE_GAME)
    require(found["depth"] == 8 and game.is_legal(found["move"]), f"halma analyse answered {found}")
    require(
        halma.Engine().evaluate(game) != halma.Engine(evaluation="classic").evaluate(game),
        "the engine does not use its weights",
    )
    print(f"halma analyse: {found['move']} after {found['nodes']:,} nodes")


if __name__ == "__main__":
    check_contents(Path(sys.argv[1]))
    check_main_job()
