"""Whether the shipped weights are there and whole."""

from __future__ import annotations

from collections.abc import Iterator

from kibitz.doctor.finding import REINSTALL, Finding
from vision import network
from vision.errors import VisionError

_NEEDED = (
    *("squares", "piece-namer", "piece-shapes", "card-finder", "card-reader"),
    *("hand-finder", "hand-reader", "uno-spotter"),
)


def check_networks() -> Iterator[Finding]:
    names, whole = sorted({*_NEEDED, *network.names_present()}), True
    for name in names:
        try:
            network.load(name)
        except VisionError as error:
            whole = False
            yield Finding("problem", f"{str(error).partition(';')[0]}.", REINSTALL)
        except ImportError as error:
            yield Finding(
                "problem",
                f"ONNX Runtime, which runs the networks, does not start: {error}",
                f"{REINSTALL} On Windows, install the Microsoft Visual C++ Redistributable too.",
            )
            return
    if whole:
        yield Finding("ok", f"All {len(names)} networks load.")
