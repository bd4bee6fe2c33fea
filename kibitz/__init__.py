"""Kibitz, a webcam referee for Uno Chess.

The names in `__all__` are the public Python API (docs/python-api.md). Every other module here,
and the packages `referee`, `vision` and `webui`, are internal and change without notice.
"""

from kibitz.api import check, see_board, see_card, transcribe
from referee.errors import InputError

__all__ = ["InputError", "check", "see_board", "see_card", "transcribe"]
