"""Generated data and checkpoints, kept between runs so that a run can be resumed."""

from __future__ import annotations

import os
import pickle
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar, cast

from datasets.shared import REPOSITORY

Value = TypeVar("Value")


def work_folder() -> Path:
    folder = Path(os.environ.get("KIBITZ_WORK", REPOSITORY / "runs"))
    folder.mkdir(parents=True, exist_ok=True)
    return folder


def validation_weights() -> Path:
    """The folder of networks that have not seen the left-out sources."""
    folder = work_folder() / "validation"
    folder.mkdir(exist_ok=True)
    return folder


def cached(name: str, make: Callable[[], Value]) -> Value:
    path = work_folder() / f"{name}.pickle"
    if path.exists():
        with path.open("rb") as stored:
            return cast(Value, pickle.load(stored))
    value = make()
    partial = path.with_suffix(f".{os.getpid()}")
    with partial.open("wb") as file:
        pickle.dump(value, file, protocol=5)
    partial.replace(path)
    return value
