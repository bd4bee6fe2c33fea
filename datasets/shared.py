"""Where the real data lives, and which of it may be trained on."""

from __future__ import annotations

import json
import os
from pathlib import Path
from typing import Any

REPOSITORY = Path(__file__).resolve().parent.parent

TRAINING_CARD_SETS = ("codesmash", "criscard", "edwin", "hemant-boxes", "mdx-ciprian", "vignesh")
MEASURE_ONLY_CARD_SETS = ("soloskino", "sumaia", "flip-light-aiswarya")
TRAINING_GAMES = (
    "butler-games/game04",
    "butler-games/game10",
    "butler-games/game12",
    "arbel-games/game2",
    "arbel-games/game4",
    "arbel-games/game5",
    "cvchess-games/game1",
    "cvchess-games/game3",
)
TRAINING_PIECE_SETS = ("anela-pieces", "roboflow-pieces", "rv-pieces")
LEFT_OUT_SOURCES = ("arbel-games", "cvchess-games", "rv-pieces")
"""Kept from the validation weights: games with arms, games from low down, and a wooden set."""


def data_folder() -> Path:
    folder = Path(os.environ.get("KIBITZ_DATA", REPOSITORY.parent / "shared" / "data"))
    if not folder.is_dir():
        raise FileNotFoundError(f"The real data is not at {folder}; set KIBITZ_DATA to its folder.")
    return folder


def read_labels(folder: Path) -> list[dict[str, Any]]:
    """The rows of a set's labels.jsonl, with `image` made a full path."""
    rows = map(json.loads, (folder / "labels.jsonl").read_text(encoding="utf-8").splitlines())
    return [{**row, "image": folder / row["image"]} for row in rows]


def read_truth(folder: Path) -> dict[str, Any]:
    return dict(json.loads((folder / "truth.json").read_text(encoding="utf-8")))
