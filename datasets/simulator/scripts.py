"""Random games, and the film script in which people play them, habits and all."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

import chess
import numpy as np

from datasets.painting import Random, pick
from datasets.simulator.players import Players
from referee.events import Start, Turn
from referee.games import new_game
from referee.record import Record

# How often each happens between two turns.
_MISHAPS = {
    "tidy": 0.06,
    "push": 0.04,
    "reshuffle": 0.02,
    "knock": 0.02,
    "bump": 0.02,
    "lamp": 0.04,
}
_FIDGETS = {"~{0}": 0.06, "?{0}": 0.06, "!{0} 1s ~{0}": 0.02}
_DRAW_IN_VIEW, _QUICK_REPLY = 0.25, 0.1


@dataclass(frozen=True)
class Acted:
    """One turn, as words of a script."""

    before: chess.Board
    after: chess.Board
    words: list[str]


def played_game(seed: int, turns: int, game: str = "uno-chess") -> tuple[Record, list[Acted]]:
    """The true record. It ends on a move, since a last card alone is ambiguous."""
    players, rng = Players(seed), np.random.default_rng(seed)
    start = Start(game, first_card=players.deck.pop() if game == "uno-chess" else None)
    state, played, acted = new_game(start), list[Turn](), []
    while not state.ending and (len(played) < turns or played[-1].move is None):
        turn = players.turn(state)
        before, state = state.board, state.apply(turn)
        words = [str(turn.card), f"{rng.uniform(0, 1):.1f}s"] if turn.card else []
        words += [*map(str, turn.discards), *_handling(rng, before, state.board)]
        played.append(turn)
        acted.append(Acted(before, state.board, ["white" if before.turn else "black", *words]))
    return Record(start, tuple(played)), acted


def random_game(seed: int, turns: int) -> tuple[Record, str]:
    """A game and its script, with every habit and mishap that leaves the game in view."""
    record, acted = played_game(seed, turns)
    rng, words = np.random.default_rng([seed, 1]), ["1.5s"]
    for turn in acted:
        habits = list(_habits(rng, turn.before))
        words += habits or ["hurry"] * (rng.random() < _QUICK_REPLY)
        words += turn.words + ["hurry", "draw"] * (rng.random() < _DRAW_IN_VIEW)
    return record, " ".join([*words, "2s"])


def swept_away(rng: Random, board: chess.Board) -> list[str]:
    squares = rng.permutation([chess.square_name(square) for square in board.piece_map()])
    return ["-" + ",".join(handful) for handful in np.array_split(squares, len(squares) // 3)]


def carried_home(rng: Random, board: chess.Board) -> list[str]:
    """Pieces go back to their starting squares one at a time, as for another game."""
    pieces, homes, words = board.piece_map(), chess.Board().piece_map(), []
    for origin in map(int, rng.permutation(list(pieces))):
        free = [home for home in homes if homes[home] == pieces[origin] and home not in pieces]
        if free and homes.get(origin) != pieces[origin]:
            home = min(free, key=lambda square: abs(square % 8 - origin % 8))
            pieces[home] = pieces.pop(origin)
            words.append(chess.square_name(origin) + chess.square_name(home))
    return words


def _habits(rng: Random, board: chess.Board) -> Iterator[str]:
    yield from (mishap for mishap, chance in _MISHAPS.items() if rng.random() < chance)
    for fidget, chance in _FIDGETS.items():
        if rng.random() < chance:
            yield fidget.format(chess.square_name(pick(rng, list(board.piece_map()))))


def _handling(rng: Random, before: chess.Board, after: chess.Board) -> list[str]:
    """The trips of the hand that turn one position into the other."""
    old, new = before.piece_map(), after.piece_map()
    left = [square for square in old if old[square] != new.get(square)]
    name, trips, afterwards = chess.square_name, [], []
    for target in (square for square in new if new[square] != old.get(square)):
        origin = next((square for square in left if old[square] == new[target]), None)
        if origin is None:  # Promoted, or brought back by a Reverse.
            afterwards.append(f"{new[target].symbol()}@{name(target)}")
            continue
        left.remove(origin)
        between = list(chess.SquareSet(chess.between(origin, target) & ~before.occupied))
        if target in old and rng.random() < 0.3:
            trips.append(f"-{name(target)} {name(origin)}{name(target)}")
        elif between and rng.random() < 0.1:  # A slide with a pause.
            stop = name(pick(rng, between))
            trips.append(f"{name(origin)}{stop} {stop}{name(target)}")
        else:
            slid = target not in old and rng.random() < 0.15
            trips.append(name(origin) + ">" * slid + name(target))
    removed = [f"-{name(square)}" for square in left if square not in new]
    return [*rng.permutation(trips), *removed, *afterwards]
