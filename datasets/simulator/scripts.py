"""Random games of Uno Chess, and the film script in which people play them, habits and all."""

from __future__ import annotations

from collections.abc import Iterator

import chess
import numpy as np

from datasets.painting import Random, pick
from datasets.simulator.players import Players
from referee.events import Start, Turn
from referee.games import new_game
from referee.record import Record

# How often each happens between two turns.
_MISHAPS = {"tidy": 0.06, "push": 0.04, "reshuffle": 0.02, "knock": 0.03, "lamp": 0.04}


def random_game(seed: int, turns: int) -> tuple[Record, str]:
    """The true record and its script. It ends on a move, since a last card alone is ambiguous."""
    players, rng = Players(seed), np.random.default_rng(seed)
    start = Start(first_card=players.deck.pop())
    state, played, words = new_game(start), list[Turn](), ["1.5s"]
    while not state.ending and (len(played) < turns or played[-1].move is None):
        turn = players.turn(state)
        after = state.apply(turn)
        words += ["white" if state.board.turn else "black", *_habits(rng, state.board)]
        words += [str(turn.card), f"{rng.uniform(0, 1):.1f}s", *map(str, turn.discards)]
        words += _handling(rng, state.board, after.board)
        played.append(turn)
        state = after
    return Record(start, tuple(played)), " ".join([*words, "2s"])


def _habits(rng: Random, board: chess.Board) -> Iterator[str]:
    yield from (mishap for mishap, chance in _MISHAPS.items() if rng.random() < chance)
    for mark in "~?":
        if rng.random() < 0.07:
            yield mark + chess.square_name(pick(rng, list(board.piece_map())))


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
            trips.append(name(origin) + name(target))
    removed = [f"-{name(square)}" for square in left if square not in new]
    return [*rng.permutation(trips), *removed, *afterwards]
