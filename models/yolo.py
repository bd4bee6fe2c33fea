"""Ultralytics' networks, built with its analytics, downloads and installs turned off."""

from __future__ import annotations

import os
from typing import Any

from datasets.cache import work_folder


def build(kind: str, backbone: list[list[Any]], head: list[Any], classes: int) -> Any:
    """`kind` names a class of `ultralytics.nn.tasks`. A layer is repeats, module, arguments."""
    os.environ.update(
        YOLO_OFFLINE="true", YOLO_AUTOINSTALL="false", YOLO_CONFIG_DIR=str(work_folder())
    )
    import ultralytics
    from ultralytics.cfg import get_cfg
    from ultralytics.nn import tasks

    ultralytics.settings.update(sync=False)
    layout = {"nc": classes, "backbone": [[-1, *layer] for layer in backbone], "head": [head]}
    network = getattr(tasks, kind)(layout, nc=classes, verbose=False)
    network.args = get_cfg()
    return network


def stage(channels: int, depth: int = 1) -> list[list[Any]]:
    """Halve the picture, then look at it."""
    return [[1, "Conv", [channels, 3, 2]], [depth, "C2f", [channels, True]]]
