"""`kibitz see board` and `kibitz see card`."""

import json
import sys
from collections.abc import Callable
from typing import Annotated, Any

import typer

from kibitz.cli.messages import progress_bar
from kibitz.cli.options import DEFAULT_GAME, CornersOption, GameOption, JsonOption, parse_corners
from kibitz.table.setup import deck_to_read
from referee.cards import card_name
from referee.errors import InputError
from referee.evidence import Card
from referee.games import require_supported
from vision.errors import VisionError

_Sight = dict[str, Any]
_Images = Annotated[list[str], typer.Argument(metavar="IMAGE", help="Photos.")]
_ERRORS_NAMED = 5


def board(
    images: _Images,
    corners: CornersOption = None,
    game: GameOption = DEFAULT_GAME,
    as_json: JsonOption = False,
) -> None:
    """The board's corners and position in each photo."""
    require_supported(game)
    hint = parse_corners(corners)

    from kibitz.table.stills import board_in

    _print_each(images, lambda path: board_in(path, hint), json.dumps if as_json else _board_line)


def card(
    images: _Images,
    game: Annotated[
        str, typer.Option("--game", metavar="GAME", help="The deck: uno, uno-chess or uno-flip.")
    ] = "uno",
    as_json: JsonOption = False,
) -> None:
    """The top card in each photo."""
    deck = deck_to_read(game)

    from kibitz.table.stills import card_in

    _print_each(images, lambda path: card_in(path, deck), json.dumps if as_json else _card_line)


def _print_each(
    images: list[str], look: Callable[[str], _Sight], line: Callable[[_Sight], str]
) -> None:
    errors: dict[str, None] = {}
    # On a terminal the lines are their own progress, and a bar would be drawn over them.
    with progress_bar("Photos", len(images), shown=not sys.stdout.isatty()) as advance:
        for path in images:
            try:
                print(line(look(path)), flush=True)
            except VisionError as error:
                errors[str(error)] = None
            advance()
    if errors:
        unnamed = len(errors) - _ERRORS_NAMED
        rest = f" And {unnamed} more." if unnamed > 0 else ""
        raise InputError(" ".join(list(errors)[:_ERRORS_NAMED]) + rest)


def _board_line(sight: _Sight) -> str:
    if sight["corners"] is None:
        return f"{sight['image']}: no board"
    corners = ",".join(f"{x},{y}" for x, y in sight["corners"].values())
    return f"{sight['image']}: {sight['fen']} (corners {corners})"


def _card_line(sight: _Sight) -> str:
    if sight["card"] is None:
        return f"{sight['image']}: no card"
    name = card_name(Card.parse(sight["card"]))
    return f"{sight['image']}: {sight['card']} ({name}, {sight['confidence']:.0%} sure)"
