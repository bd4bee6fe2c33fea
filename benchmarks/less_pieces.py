"""What Less Chess accuses on, tried on real photos of chess: a piece's kind, and a square's calm.

Each piece in a game's first photo, and each that then arrives on a square, counts as one placed.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator

import chess
import numpy as np

from benchmarks.figure import Figure, share
from datasets.boards.real import game_photos
from datasets.shared import TRAINING_GAMES
from referee.evidence import BoardEvidence
from referee.less_chess.judge.kinds import KINDS
from referee.less_chess.judge.squares import Picture, Squares
from referee.less_chess.judge.trust import Trust
from vision.board import change
from vision.board.namer import named_closely
from vision.board.reader import read_cells
from vision.sources import read_image

_PHOTOS = 50
_GAMES = {
    "real, trained on": TRAINING_GAMES,
    "real, seen set": ("butler-games/game01", "butler-games/game08"),
    "real, unseen": ("ifsc-opera/game1",),
}


def figures() -> Iterator[Figure]:
    for data, games in _GAMES.items():
        total = sum(map(_counts, games), Counter[str]())
        pieces, wrong_cards = total["pieces"], total["pieces"] * (len(KINDS) - 1)
        rows = (
            ("right pieces read as another kind", share(total["misread"], pieces)),
            ("right pieces flagged in a recording", share(total["accused"], pieces)),
            ("wrong pieces flagged in a recording", share(total["caught"], wrong_cards)),
            ("arrivals taken for nothing done", share(total["traceless"], total["arrivals"])),
        )
        yield from (Figure(f"Less Chess: {subject}", data, measured) for subject, measured in rows)


def _counts(game: str) -> Counter[str]:
    counts, trust = Counter[str](), Trust(can_ask=False)
    for picture, before, square, kind in _arrivals(game):
        turn, leads = counts["pieces"], picture.exact_kinds[square]
        flagged = [card for card in KINDS if leads[card] >= trust.lead_needed(turn, card)]
        trust.note(turn, kind, picture.kinds[square])
        counts.update(
            pieces=1,
            misread=int(leads[kind] > 0),
            accused=int(kind in flagged),
            caught=len(set(flagged) - {kind}),
            arrivals=int(before is not None),
            traceless=int(before is not None and picture.is_plainly_unchanged(before, square)),
        )
    return counts


def _arrivals(
    game: str,
) -> Iterator[tuple[Picture, chess.BaseBoard | None, chess.Square, chess.PieceType]]:
    before: chess.BaseBoard | None = None
    earlier: change.Squares | None = None
    for path, corners, placement in list(game_photos(game))[:_PHOTOS]:
        pieces = {at: chess.Piece.from_symbol(c) for at, c in enumerate(placement) if c != "."}
        new = [
            at
            for at, piece in pieces.items()
            if piece.piece_type in KINDS and not (before and before.piece_at(at) == piece)
        ]
        image = read_image(path)
        looks = change.Squares.of(read_cells(image, corners), corners)
        chosen = np.isin(chess.SQUARES, new)
        contents = named_closely(image, corners, looks.contents, chosen, by_shape=True)
        changed = change.changed(earlier, looks) if earlier else np.ones(64)
        evidence = BoardEvidence(tuple(map(tuple, contents)), tuple(changed))
        picture = Squares(chess.BB_ALL).see(evidence, 0.0)
        for at in new:
            # Where a photo is missing, a piece may seem to replace its own side's. No turn does.
            arrived = before is not None and before.color_at(at) != pieces[at].color
            yield picture, before if arrived else None, at, pieces[at].piece_type
        before, earlier = chess.BaseBoard(None), looks
        before.set_piece_map(pieces)
