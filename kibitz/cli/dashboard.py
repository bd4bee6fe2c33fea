"""`kibitz`, `kibitz demo` and `kibitz watch`: the commands that open the page."""

from __future__ import annotations

import threading
import webbrowser
from typing import TYPE_CHECKING, Annotated

import typer

from kibitz.cli.messages import say
from kibitz.cli.options import (
    DEFAULT_GAME,
    CornersOption,
    FenOption,
    GameOption,
    MidwayOption,
    NoBrowserOption,
    PileOption,
    PlayersOption,
    PortOption,
    setup_from,
)
from kibitz.demo import CLIP, demo_setup
from kibitz.table.setup import Setup
from referee.errors import InputError

if TYPE_CHECKING:
    from webui.server import Server
    from webui.table import Table

USUAL_PORT = 8764
_ANY_PORT = 0


def camera(
    context: typer.Context,
    game: GameOption = DEFAULT_GAME,
    fen: FenOption = None,
    midway: MidwayOption = False,
    corners: CornersOption = None,
    players: PlayersOption = None,
    pile_source: PileOption = None,
    port: PortOption = None,
    no_browser: NoBrowserOption = False,
) -> None:
    """A webcam referee for Uno Chess. With no command, it watches the first camera."""
    switched = game != DEFAULT_GAME or midway or no_browser
    if context.invoked_subcommand is None:
        watch("0", game, fen, midway, corners, players, pile_source, port, no_browser)
    elif switched or {fen, corners, players, pile_source, port} != {None}:
        # The command would not see them, and ignoring them would referee the wrong game.
        raise InputError(f"Options go after the command: kibitz {context.invoked_subcommand} ...")


def demo(
    game: Annotated[str, typer.Option("--game", hidden=True)] = DEFAULT_GAME,
    port: PortOption = None,
    no_browser: NoBrowserOption = False,
) -> None:
    """Referee a bundled clip of a simulated table. Needs no camera."""
    if game != DEFAULT_GAME:
        raise InputError("The demo is a game of Uno Chess: leave --game out.")
    _show((str(CLIP), None), demo_setup(), port, no_browser, simulated=True)


def watch(
    source: Annotated[
        str,
        typer.Argument(
            metavar="SOURCE", help="A camera index, stream URL, video file or folder of photos."
        ),
    ],
    game: GameOption = DEFAULT_GAME,
    fen: FenOption = None,
    midway: MidwayOption = False,
    corners: CornersOption = None,
    players: PlayersOption = None,
    pile_source: PileOption = None,
    port: PortOption = None,
    no_browser: NoBrowserOption = False,
) -> None:
    """Referee a camera, stream, video or folder on the dashboard."""
    _show(
        (source, pile_source),
        setup_from(game, fen, corners, players, midway),
        port,
        no_browser,
        simulated=False,
    )


def _show(
    specs: tuple[str, str | None],
    setup: Setup,
    port: int | None,
    no_browser: bool,
    *,
    simulated: bool,
) -> None:
    from kibitz.table.running import RunningTable
    from vision.sources import open_source

    table = RunningTable(lambda: open_source(*specs), setup, simulated=simulated, report=say)
    try:
        with _serve(table, port) as server:
            say(f"Kibitz is at {server.url} (Ctrl+C stops it)")
            if not no_browser:
                # In a thread, because some browsers do not return until they are closed.
                threading.Thread(target=webbrowser.open, args=(server.url,), daemon=True).start()
            table.run()
    except KeyboardInterrupt:
        say("Stopped.")  # The usual way to leave, so not a failure.
    finally:
        table.stop()


def _serve(table: Table, port: int | None) -> Server:
    from webui.server import Server

    try:
        return Server(table, USUAL_PORT if port is None else port)
    except OSError as error:
        if port is None:
            return Server(table, _ANY_PORT)
        raise InputError(
            f"Port {port} is in use or not allowed: choose another with --port."
        ) from error
