"""`kibitz check` against the shared cases."""

from __future__ import annotations

import json
from collections.abc import Iterator

import kibitz
from benchmarks.figure import Figure, share
from datasets.shared import data_folder


def figures() -> Iterator[Figure]:
    cases = data_folder().parent / "cases"
    games = kibitz.check((cases / "uno-chess.kibitz").read_text(encoding="utf-8"))
    verdicts = map(json.loads, (cases / "uno-chess.jsonl").read_text(encoding="utf-8").splitlines())
    right = sum(
        len(game["turns"]) == verdict["turns"]
        and [[flag["turn"], flag["code"]] for flag in game["flags"]] == verdict["flags"]
        and game["result"] == verdict["result"]
        and verdict["fen"] in (None, game["fen"])
        for game, verdict in zip(games, verdicts, strict=True)
    )
    yield Figure(
        "Rules: verdicts", "typed logs", share(right, len(games)), "all", right == len(games)
    )
