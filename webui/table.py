"""What the dashboard is handed: a table that gives snapshots and takes commands.

A snapshot is sent to the page field for field, so these names are the public HTTP API
(docs/http-api.md): add fields freely, rename none. Squares are named as in `e4`.
"""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal, Protocol

Command = Literal["uno", "catch", "new-game"]
Status = Literal["searching", "watching", "hand", "finished", "failed"]
Side = Literal["white", "black"]
FlagState = Literal["active", "played-on", "repaired"]

Point = tuple[float, float]
Corners = tuple[Point, Point, Point, Point]


@dataclass(frozen=True, slots=True)
class CardView:
    code: str
    """As in the log: `R7`, `W`, or `?` for a card that was not seen."""
    name: str
    """In words: "red 7"."""


@dataclass(frozen=True, slots=True)
class TurnView:
    number: int
    """Counts single turns from 1."""
    side: Side
    card: CardView | None = None
    action: str = ""
    """For people to read: "Nf3", "undo", "no move"."""
    discards: tuple[CardView, ...] = ()
    provisional: bool = False
    flagged: bool = False
    calls: tuple[str, ...] = ()
    """As in the log: `uno`, `uno-late`, `uno?`, `catch`."""


@dataclass(frozen=True, slots=True)
class FlagView:
    turn: int
    code: str
    message: str
    remedy: str = ""
    side: Side | None = None
    """Whose turn it was."""
    squares: tuple[str, ...] = ()
    state: FlagState = "active"
    """An active flag raises the alarm. The others stay in the list of flags."""


@dataclass(frozen=True, slots=True)
class Notice:
    """Something to attend to that is nobody's fault."""

    message: str
    squares: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class QuestionView:
    id: int
    """To send back with the answer, so that a late tap cannot answer the next question."""
    turn: int
    message: str
    choices: tuple[str, ...]
    """The turn list has the first."""
    squares: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Answer:
    question: int
    choice: int
    """Counts the question's choices from 0."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Snapshot:
    """All that the page shows, but for the picture."""

    version: int = 0
    """Rises whenever any other field changes."""
    game: str = ""
    """The game's name for people: "Uno Chess"."""
    uses_cards: bool = True
    source: str = ""
    live: bool = True
    """False for a recording, which `new-game` plays again."""
    simulated: bool = False
    listening: bool = True
    """Whether `uno` and `catch` count now."""
    status: Status = "searching"
    status_message: str = ""
    notices: tuple[Notice, ...] = ()
    question: QuestionView | None = None

    picture_size: tuple[int, int] | None = None
    """Width and height of the frame that the corners are in. The JPEG may be scaled down."""
    board_corners: Corners | None = None
    """The outer corners at a1, h1, h8 and a8."""
    pile_corners: Corners | None = None

    fen: str | None = None
    """The piece placement."""
    last_move: str | None = None
    """UCI, as in `e2e4`."""
    side_on_turn: Side | None = None
    white: str = "White"
    black: str = "Black"

    top_card: CardView | None = None
    card_pending: bool = False
    """The top card is down and its turn is not over."""
    allows: str = ""
    """A sentence on what the top card allows."""
    allowed_squares: tuple[str, ...] = ()
    cards_to_draw: int | None = None
    reshuffle_due: bool = False

    turns: tuple[TurnView, ...] = ()
    flags: tuple[FlagView, ...] = ()
    """Oldest first."""
    result: str = "*"
    """`1-0`, `0-1`, `1/2-1/2`, or `*` while the game goes on."""
    result_reason: str = ""


class Table(Protocol):
    """Every method is called from the server's threads, several at a time."""

    def snapshot(self) -> Snapshot:
        """The state now."""

    def wait(self, version: int, timeout: float) -> Snapshot:
        """The state once its version is not `version`, or as it is after `timeout` seconds."""

    def picture(self) -> bytes | None:
        """The latest frame as a JPEG, or None before the first. Asked for 10 times a second."""

    def send(self, command: Command | Answer) -> None:
        """Take a command. Its effect, if any, shows in a later snapshot."""

    def log(self) -> tuple[str, str]:
        """The file name and text of the game's log."""
