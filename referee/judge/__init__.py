"""The judge: from what a camera reports to the events of a game."""

from referee.judge.judge import Judge
from referee.judge.placement import placement_of
from referee.judge.view import Doubt, View

__all__ = ["Doubt", "Judge", "View", "placement_of"]
