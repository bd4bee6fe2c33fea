"""Cards, and what a camera reports about a table: the one module that vision shares."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field

LIGHT_COLOURS = ("R", "Y", "G", "B")
DARK_COLOURS = ("P", "T", "O", "V")
COLOURED_FACES = (*"0123456789", "S", "R", "+1", "+2", "+5", "F", "E")
WILD_FACES = ("W", "W+2", "W+4", "WC")


@dataclass(frozen=True, order=True, slots=True)
class Card:
    """One face of a card. A wild has no colour."""

    colour: str
    face: str

    @classmethod
    def parse(cls, code: str) -> Card:
        """Read a code such as `R7`, `W+4` or `?`, in either letter case."""
        text = code.upper()
        if text in WILD_FACES or text == "?":
            return cls("", text)
        if text[:1] in LIGHT_COLOURS + DARK_COLOURS and text[1:] in COLOURED_FACES:
            return cls(text[0], text[1:])
        raise ValueError(f"{code!r} is not a card")

    @property
    def is_wild(self) -> bool:
        return self.face in WILD_FACES

    def __str__(self) -> str:
        return self.colour + self.face


UNSEEN = Card("", "?")


def _faces(colours: tuple[str, ...], faces: str, wilds: str) -> tuple[Card, ...]:
    coloured = (Card(colour, face) for colour in colours for face in faces.split())
    return (*coloured, *(Card("", face) for face in wilds.split()))


CLASSIC_FACES = _faces(LIGHT_COLOURS, "0 1 2 3 4 5 6 7 8 9 S R +2", "W W+4")
FLIP_FACES = _faces(LIGHT_COLOURS, "1 2 3 4 5 6 7 8 9 S R +1 F", "W W+2") + _faces(
    DARK_COLOURS, "1 2 3 4 5 6 7 8 9 E R +5 F", "WC"
)

# What a square can hold: nothing, or a piece by its FEN letter.
CONTENTS = ".PNBRQKpnbrqk"


@dataclass(frozen=True, slots=True)
class Visit:
    """Something moved over the board, between two times at which it was at rest."""

    began: float
    ended: float
    squares: frozenset[int]


@dataclass(frozen=True, slots=True)
class BoardEvidence:
    """The 64 squares, from a1, b1 … to h8."""

    contents: tuple[tuple[float, ...], ...]
    """For each square, the probability of each of `CONTENTS`."""
    changed: tuple[float, ...]
    """How surely each square looks different from when it was last reported, 0 to 1."""
    faint: tuple[int, ...] = ()
    """The squares on which a piece may not show, being of the same shade."""
    visits: tuple[Visit, ...] | None = None
    """All those since the last report, or None if that is not known."""


@dataclass(frozen=True, slots=True)
class PileEvidence:
    """The discard pile, reported at first sight and whenever it has changed."""

    top: Mapping[Card, float] = field(default_factory=dict)
    """The likely top cards, each with its probability."""
    landed: float = 0.0
    """Probability that a card was laid on the pile, going by its shape and not its label."""
    taken_back: float = 0.0
    """Probability that the pile is again as it was before its latest card landed."""
    unwatched: float = 0.0
    """For how many seconds before this the top card was out of sight or never at rest."""
    resembles: tuple[Card, ...] | None = None
    """Set if a card lies there that a taught deck cannot name: the cards to offer for it."""


@dataclass(frozen=True, slots=True)
class Observation:
    """A table at rest. A part is None when it is hidden or has nothing new."""

    time: float
    board: BoardEvidence | None = None
    pile: PileEvidence | None = None


@dataclass(frozen=True, slots=True)
class Reach:
    """What one reach into the middle of a card table did: to the discard pile, or the draw pile."""

    time: float
    bearing: float | None = None
    """Where the arm came from, seen from the pile: radians, clockwise from the picture's right."""
    pile: PileEvidence | None = None
    """With no `top`, the pile has gone. `UNSEEN` among the cards is one that could not be read."""
    drawn: float = 0.0
    """Probability that a card was taken from the draw pile."""
    sees_draws: bool = False
    """The draw pile is being watched, so a draw would hardly go unnoticed."""
    first_sight: bool = False
    """The pile has just been found, so nothing is known of how its top card came there."""
    icon: bool | None = None
    """Whether the top card has Uno Elite's icon. None where icons cannot be seen."""
    resembles: tuple[tuple[Card, bool], ...] = ()
    """Cards to offer for one that could not be read, each with whether it has the icon."""
