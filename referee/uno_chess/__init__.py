"""The rules of Uno Chess."""

from referee.uno_chess.house_rules import HOUSE_RULES
from referee.uno_chess.state import UnoChess

__all__ = ["HOUSE_RULES", "UnoChess"]
