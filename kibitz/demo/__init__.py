"""The demo's clip of a simulated table."""

from __future__ import annotations

import json
from pathlib import Path

from kibitz.table.setup import Setup

CLIP = Path(__file__).with_name("table.mp4")
DESCRIPTION = CLIP.with_suffix(".json")
"""Optional. Its `fen` is where the clip's game starts, if not from the usual position."""


def demo_setup() -> Setup:
    described = json.loads(DESCRIPTION.read_bytes()) if DESCRIPTION.exists() else {}
    return Setup.checked("uno-chess", fen=described.get("fen"))
