"""Checks that Kibitz, installed outside the checkout, referees a game with no network.

The wheel is built from the working tree. The git URL installs the latest commit.
"""

from __future__ import annotations

import json
import os
import subprocess
import sys
import tempfile
import venv
import zipfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
PACKAGES = {"kibitz", "referee", "vision", "webui"}
REQUIRED_FILES = {
    "kibitz/demo/uno-chess.mp4",
    "vision/weights/card-finder.onnx",
    "vision/weights/card-reader.onnx",
    "vision/weights/hand-finder.onnx",
    "vision/weights/hand-reader.onnx",
    "vision/weights/piece-namer.onnx",
    "vision/weights/piece-shapes.onnx",
    "vision/weights/squares.onnx",
    "vision/weights/uno-spotter.onnx",
    "kibitz/library/pieces.png",
    "referee/coach/corrections.json",
    "referee/coach/weights.json",
    "webui/static/play/index.html",
}


def require(condition: object, failure: str) -> None:
    if not condition:
        sys.exit(f"Install check failed: {failure}")


def run(*command: str | Path, folder: Path) -> str:
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    environment["KIBITZ_HOME"] = str(folder / "home")
    done = subprocess.run(command, cwd=folder, env=environment, stdout=subprocess.PIPE, text=True)
    require(done.returncode == 0, f"{' '.join(map(str, command))}\n{done.stdout}")
    return done.stdout


def build_wheel(folder: Path) -> Path:
    run(sys.executable, "-m", "build", "--wheel", "--outdir", folder, ROOT, folder=folder)
    return next(folder.glob("*.whl"))


def check_contents(wheel: Path) -> None:
    with zipfile.ZipFile(wheel) as archive:
        files = {name for name in archive.namelist() if ".dist-info/" not in name}
    top_level = {name.split("/")[0] for name in files}
    require(top_level == PACKAGES, f"the wheel installs {sorted(top_level)}")
    require(files >= REQUIRED_FILES, f"the wheel lacks {sorted(REQUIRED_FILES - files)}")
    # A file that is on disk but ignored by git would be left out without a word.
    assets = [*ROOT.glob("kibitz/demo/[a-z]*.*"), *ROOT.glob("webui/static/**/*.*")]
    left_out = {path.relative_to(ROOT).as_posix() for path in assets} - files
    require(not left_out, f"the wheel lacks {sorted(left_out)}")
    print(f"{wheel.name}: {len(files)} files, {wheel.stat().st_size / 1e6:.1f} MB")


def check_installed(requirement: str, folder: Path) -> None:
    venv.create(folder / "venv", with_pip=True)
    programs = folder / "venv" / ("Scripts" if os.name == "nt" else "bin")
    python = programs / "python"
    run(python, "-m", "pip", "install", "--quiet", "--no-compile", requirement, folder=folder)
    run(programs / "kibitz", "--help", folder=folder)

    # -I keeps the script's folder, and so the checkout, off the import path.
    output = run(python, "-I", ROOT / ".ci" / "transcribe_offline.py", folder=folder)
    require(output.strip(), "transcribe printed nothing")
    game = json.loads(output.splitlines()[0])
    codes = [flag["code"] for flag in game["flags"] + game.get("repaired", [])]
    require(game["turns"], "no turns were read from the demo's clip")
    require("wrong-piece" in codes, f"the demo's wrong piece was not flagged, only {codes}")
    print(f"{requirement}: {len(game['turns'])} turns, flags {codes}")


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        wheel = build_wheel(Path(scratch))
        check_contents(wheel)
        check_installed(str(wheel), Path(scratch, "from-wheel"))
        check_installed(f"git+{ROOT.as_uri()}", Path(scratch, "from-git"))


if __name__ == "__main__":
    main()
