"""Random games of Less Chess, filmed on random tables and refereed through the real vision code."""

from __future__ import annotations

import os
import sys
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import product

import chess
import numpy as np

from benchmarks import less_pieces
from benchmarks.figure import SIMULATED, Figure, share
from benchmarks.filming import on_every_core
from benchmarks.games import in_common
from datasets.cards import designs
from datasets.less_chess.scripts import FAULTS, RandomGame
from datasets.less_chess.table import LessFilm, LessTable
from datasets.simulator.style import Style
from datasets.simulator.webcam import Webcam
from kibitz.games.less_chess.pipeline import LessPipeline
from kibitz.table.setup import Setup
from referee.errors import InputError
from referee.events import Event, Repaired, Start, Turn
from referee.evidence import UNSEEN
from referee.judge import Choice
from referee.less_chess import LessChess, moves
from referee.less_chess.judge import LessJudge
from referee.less_chess.judge.questions import Version
from referee.less_chess.setup import kind_of
from referee.record import Record
from vision.less.printed import printed_faces
from vision.sources import Frame
from vision.taught import TaughtDeck

_TURNS, _LARGEST_PICTURE = 12, (1280, 720)
_FIRST_SEED = 12300  # Lower ones are for development.
_SET_UPS: tuple[dict[str, str], ...] = (
    {},
    {"Deck": "Q1 R1 N1 P2", "Reserve": "Q1 R2 N2 P8"},
    {"Size": "6x6", "Deck": "R1 B1 N1 P1", "Reserve": "R2 B2 N2 P4"},
)


class Video:
    """Of every five, three have the printed deck, one a taught deck, and one no card in view."""

    def __init__(self, seed: int, *, live: bool = False) -> None:
        rng, cards = np.random.default_rng(seed), seed % 5
        start = Start("less-chess", setup=_SET_UPS[seed % len(_SET_UPS)])
        self.cards_in_view = _has_cards(seed)
        faults = (*FAULTS, "order") if self.cards_in_view else ("far-placement", "illegal-move")
        self.truth, self.script = RandomGame(seed, start, faults).played(_TURNS)
        style, faces, taught = Style.invented(rng), printed_faces(), None
        if cards == 3:
            faces = {n: face[..., :3] for n, face in designs.pieces(rng).items() if n.isupper()}
            taught = TaughtDeck(faces.items())
        if not self.cards_in_view:
            faces = dict.fromkeys(faces, np.full((8, 8, 3), 235, np.uint8))
        webcam = Webcam.invented(rng, style.subject)
        webcam = replace(webcam, size=min(webcam.size, _LARGEST_PICTURE))
        self.film = LessFilm(rng, LessTable(rng, style, webcam, self.truth.opening(), faces))
        self.pipeline = LessPipeline(Setup(start, taught=taught), live=live)

    def frames(self) -> Iterator[Frame]:
        for index, image in enumerate(self.film.frames(self.script)):
            yield Frame(image, index / self.film.rate)


class Onlooker:
    """Counts what happened. One who `answers` does so truthfully, if the truth is offered."""

    def __init__(self, truth: Record[LessChess], *, cards_in_view: bool, answers: bool) -> None:
        self._answers = answers
        self._truth = truth if cards_in_view else _without_cards(truth)
        self._asked: set[int] = set()
        self._alarms: set[Turn] = set()

    def watch(self, judge: LessJudge) -> None:
        view, true = judge.view(), _turns(self._truth)
        self._alarms |= {_turns(view.record)[flag.turn - 1] for flag in view.shown_flags}
        if question := view.question:
            self._asked.add(question.turn)
            right = true[question.turn - 1] if question.turn <= len(true) else None
            tried = [event.turn for event in self._truth.events if isinstance(event, Repaired)]
            fitting = [each for each in question.choices if each.turn in tried]
            fitting = fitting or [each for each in question.choices if right and each.turn == right]
            if right and question.message.startswith("No move"):
                fitting = [question.choices[right.move is None]]
            if fitting and self._answers:
                judge.answer(question, max(fitting, key=self._events_right))

    def _events_right(self, choice: Choice) -> int:
        assert isinstance(choice, Version)
        return in_common(choice.events, self._truth.events)

    def counts(self, read: Record[LessChess]) -> Counter[str]:
        planted, flagged = ([*map(_as_fault, _faulty(each))] for each in (self._truth, read))
        found = sum((Counter(planted) & Counter(flagged)).values())
        return Counter(
            turns=len(_turns(self._truth)),
            right=in_common(_turns(read), _turns(self._truth)),
            asked=len(self._asked),
            planted=len(planted),
            found=found,
            false=len(flagged) - found,
            by_look=sum(map(_places_another_kind, self._alarms | {*_faulty(read)})),
            cardless=sum(turn.card is None for turn in _turns(read)),
            passing=len({*map(_as_fault, self._alarms)} - {*planted, *flagged}),
        )


def refereed(seed: int) -> tuple[Counter[str], Counter[str]]:
    """As a recording, and at a table whose players answer. They differ only over a doubt."""
    alone = _watched(seed, answers=False)
    doubted = alone["asked"] or alone["by_look"] or alone["cardless"]
    return alone, _watched(seed, answers=True) if doubted else alone


def _watched(seed: int, *, answers: bool) -> Counter[str]:
    video = Video(seed, live=answers)
    onlooker = Onlooker(video.truth, cards_in_view=video.cards_in_view, answers=answers)
    judge = video.pipeline.judge
    for frame in video.frames():
        video.pipeline.take(frame)
        onlooker.watch(judge)
    try:
        video.pipeline.finish("the simulated table")
    except InputError as error:
        print(f"Seed {seed}: {error}", file=sys.stderr)
    counts = onlooker.counts(judge.view().record)
    print(f"Seed {seed}{', answered' * answers}: {dict(counts)}", file=sys.stderr)
    return counts


def figures() -> Iterator[Figure]:
    """The targets are for the videos with cards in view. A quarter as many again have none."""
    seeds = range(_FIRST_SEED, _FIRST_SEED + int(os.environ.get("KIBITZ_VIDEOS", 80)) * 5 // 4)
    results = dict(zip(seeds, on_every_core(refereed, seeds), strict=True))
    for cards, (run, how) in product((True, False), enumerate(("a recording", "answered"))):
        counts = (both[run] for seed, both in results.items() if _has_cards(seed) == cards)
        for figure in _figures(how + ", no card in view" * (not cards), sum(counts, Counter())):
            yield figure if cards else replace(figure, target="", met=True)
    yield from less_pieces.figures()


def _figures(questions: str, total: Counter[str]) -> Iterator[Figure]:
    turns, right, planted, found = (total[key] for key in ("turns", "right", "planted", "found"))
    rows = (
        ("turns right", share(right, turns), "98%", right >= 0.98 * turns),
        ("faults flagged", share(found, planted), "95%", found >= 0.95 * planted),
        ("false flags", f"{total['false']} in {turns} turns", "", True),
        ("false alarms shown and then withdrawn", str(total["passing"]), "", True),
        ("turns asked about", share(total["asked"], turns), "", True),
    )
    for subject, measured, target, met in rows:
        yield Figure(f"Less Chess videos, {questions}: {subject}", SIMULATED, measured, target, met)


def _has_cards(seed: int) -> bool:
    return seed % 5 != 4


def _places_another_kind(turn: Turn) -> bool:
    return bool(turn.move and turn.move.drop and kind_of(turn.card) not in (None, turn.move.drop))


def _as_fault(turn: Turn) -> Turn:
    """A piece that no card named is rightly flagged, whichever wrong kind it is taken for."""
    move = turn.move
    if move and move.drop and (turn.card is None or _places_another_kind(turn)):
        return replace(turn, move=moves.placing(chess.KING, move.to_square))
    return turn


def _turns(record: Record[LessChess]) -> list[Turn]:
    return [event for event in record.events if isinstance(event, Turn)]


def _faulty(record: Record[LessChess]) -> list[Turn]:
    """By card and move, not by number, so that one lost turn does not spoil the later flags."""
    turns, numbers = _turns(record), sorted({flag.turn for flag in record.replay().flags})
    repaired = [event.turn for event in record.events if isinstance(event, Repaired)]
    return [turns[number - 1] for number in numbers] + repaired


def _without_cards(record: Record[LessChess]) -> Record[LessChess]:
    """A last card that allowed nothing leaves no trace on the board."""
    events: list[Event] = []
    for event in record.events:
        if isinstance(event, Repaired):
            events.append(replace(event, turn=replace(event.turn, card=UNSEEN)))
        elif isinstance(event, Turn) and event.move:
            events.append(replace(event, card=UNSEEN))
    return replace(record, events=tuple(events))
