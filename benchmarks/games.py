"""`kibitz transcribe` on real pictures, with no hints."""

from __future__ import annotations

import time
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from typing import Any

import kibitz
from benchmarks.figure import SEEN, SEEN_SET, UNSEEN, Figure
from datasets.boards.real import game_photos
from datasets.shared import TRAINING_GAMES, data_folder, read_truth
from vision.sources import open_source


def in_common(read: Sequence[object], true: Sequence[object]) -> int:
    """Turns right, in order, so that one lost turn does not count against all that follow."""
    return sum(
        block.size for block in SequenceMatcher(None, read, true, False).get_matching_blocks()
    )


def turns_of(game: dict[str, Any]) -> list[tuple[str | None, str | None]]:
    return [(turn["card"], turn["move"]) for turn in game["turns"]]


def flags_of(game: dict[str, Any]) -> list[list[Any]]:
    return [[flag["turn"], flag["code"]] for flag in game["flags"]]


def figures() -> Iterator[Figure]:
    yield from tables()
    yield from video()
    yield from photo_games()


def tables() -> Iterator[Figure]:
    for folder in sorted((data_folder() / "tables").glob("table*")):
        truth, game = read_truth(folder), kibitz.transcribe(folder)
        read, true, flags = turns_of(game), turns_of(truth), flags_of(game)
        found = sum(flag in flags for flag in truth["flags"])
        measured = (
            f"{in_common(read, true)}/{len(true)} turns ({len(read)} logged), "
            f"{found}/{len(truth['flags'])} flags, {len(flags) - found} false"
        )
        exact = read == true and flags == truth["flags"]
        yield Figure(
            f"Uno Chess: {folder.name}", f"{SEEN_SET}; unseen cards", measured, "exact", exact
        )


def video() -> Iterator[Figure]:
    folder = data_folder() / "games" / "pcwawc" / "scholarsmate"
    began = time.perf_counter()
    game = kibitz.transcribe(folder / "video.mp4", game="chess")
    took = time.perf_counter() - began
    moves = read_truth(folder)["moves"]
    exact = [move for _, move in turns_of(game)] == moves and not game["flags"]
    yield Figure("Chess video: scholarsmate", UNSEEN, _moves_right(game, moves), "exact", exact)
    with open_source(str(folder / "video.mp4")) as source:
        length = max(frame.time for frame in source.frames())
    yield Figure(
        "Time to referee it ÷ its length", UNSEEN, f"{took / length:.2f}", "under 1", took < length
    )


def photo_games() -> Iterator[Figure]:
    unseen = {
        "butler-games/game01": SEEN_SET,
        "butler-games/game08": SEEN_SET,
        "ifsc-opera/game1": UNSEEN,
    }
    for name, data in {**unseen, **dict.fromkeys(TRAINING_GAMES, SEEN)}.items():
        yield photo_game(name, data)


def photo_game(name: str, data: str, *, with_corners: bool = False) -> Figure:
    folder = data_folder() / "games" / name
    truth = read_truth(folder)
    corners = next(game_photos(name))[1].tolist() if with_corners else None
    try:
        game = kibitz.transcribe(folder, game="chess", corners=corners)
        measured = _moves_right(game, truth["moves"])
    except kibitz.InputError:
        measured = "no game found"
    return Figure(f"Chess photos: {name}{', corners given' * with_corners}", data, measured)


def _moves_right(game: dict[str, Any], moves: list[str]) -> str:
    read = [move for _, move in turns_of(game)]
    right, flags = in_common(read, moves), len(game["flags"])
    return f"{right}/{len(moves)} moves ({len(read)} logged), {flags} false flags"
