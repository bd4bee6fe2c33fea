"""The games by name."""

from collections.abc import Callable, Mapping

from referee.errors import InputError, quoted
from referee.events import Start
from referee.game import BoardGameState
from referee.plain_chess import PlainChess
from referee.uno_chess import UnoChess

GAME_TITLES: Mapping[str, str] = {
    "uno-chess": "Uno Chess",
    "chess": "Chess",
    "less-chess": "Less Chess",
    "uno": "Uno",
    "uno-flip": "Uno Flip",
    "uno-elite": "Uno Elite",
}
_BEGINNINGS: Mapping[str, Callable[[Start], BoardGameState]] = {
    "uno-chess": UnoChess.begin,
    "chess": PlainChess.begin,
}
SUPPORTED_GAMES = tuple(_BEGINNINGS)


def require_supported(game: str) -> None:
    if game not in GAME_TITLES:
        raise InputError(f"{quoted(game)} is not a game; choose from {', '.join(GAME_TITLES)}")
    if game not in SUPPORTED_GAMES:
        raise InputError(
            f"{GAME_TITLES[game]} is not supported in this version, "
            f"which referees {' and '.join(SUPPORTED_GAMES)}"
        )


def new_game(start: Start) -> BoardGameState:
    """The state before the first turn. Raises `InputError` if the start cannot be played."""
    require_supported(start.game)
    return _BEGINNINGS[start.game](start)
