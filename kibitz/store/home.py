"""Where stored data goes."""

import os
from pathlib import Path

import platformdirs


def home() -> Path:
    chosen = os.environ.get("KIBITZ_HOME")
    if chosen:
        return Path(os.path.expanduser(chosen))
    return platformdirs.user_data_path("kibitz", appauthor=False)
