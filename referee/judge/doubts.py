"""The words for what the judge is unsure of."""

from collections.abc import Iterable, Sequence
from itertools import islice, product

import chess

from referee.judge import costs
from referee.judge.placement import Pieces, content_of, squares_in
from referee.judge.reading import Reading
from referee.judge.sight import Sight
from referee.judge.steps import Step
from referee.judge.view import Doubt

_MOST_NAMED = 8

SET_UP_AGAIN = Doubt("The pieces are back on their starting squares. Start a new game to go on.")


def wrong_start(squares: Iterable[chess.Square]) -> Doubt:
    names = _names(squares)
    return Doubt(
        f"The board does not show the starting position: see {_listed(names)}. "
        "Set the pieces up, or give the position as a FEN.",
        names,
    )


def royals_swapped(pieces: Pieces, sight: Sight) -> Doubt | None:
    """The commonest slip in setting up. Left alone, it makes their first moves look illegal."""
    swapped: list[chess.Square] = []
    for colour in chess.COLORS:
        king, queen = content_of(chess.KING, colour), content_of(chess.QUEEN, colour)
        for one, other in product(squares_in(pieces == king), squares_in(pieces == queen)):
            leads = (
                sight.looks[[one, other], [king, queen]] - sight.looks[[one, other], [queen, king]]
            )
            if leads.min() > costs.SWAP_LEAD:
                swapped += [one, other]
    names = _names(sorted(swapped))
    return Doubt(f"King and queen look swapped. Check {_listed(names)}.", names) if names else None


def table_differs(squares: Iterable[chess.Square]) -> Doubt:
    names = _names(squares)
    return Doubt(
        f"The table and the record differ on {_listed(names)}. "
        "Check that each piece stands in the middle of its square.",
        names,
    )


def resynced(squares: Iterable[chess.Square]) -> Doubt:
    names = _names(squares)
    return Doubt(
        f"Some play was missed, so the position was read from the table. Check {_listed(names)}.",
        names,
    )


def close_call(beam: Sequence[Reading]) -> Doubt | None:
    """A question, when a reading almost as good as the best one differs in a way that matters."""
    best = beam[0]
    for rival in beam[1:]:
        if rival.cost - best.cost > costs.CLOSE_CALL:
            break
        step = rival.step
        if _in_another_order(step, best.step):
            return Doubt("Several moves were seen at once. Check their order in the turn list.")
        if not step.faults or len(step.state.flags) <= len(best.step.state.flags):
            continue
        turn = step.state.turn_count
        if names := _names(squares_in(step.pieces != best.step.pieces)):
            return Doubt(f"Turn {turn} was hard to see. Check {_listed(names)}.", names)
        return Doubt(f"The card of turn {turn} was hard to see. Check that it allows that turn.")
    return None


def _in_another_order(rival: Step, best: Step) -> bool:
    first, second = ([step.turn for step in islice(end.backwards(), 3)] for end in (rival, best))
    return first != second and first == second[::-1]


def _names(squares: Iterable[chess.Square]) -> tuple[str, ...]:
    return tuple(map(chess.square_name, squares))


def _listed(names: Sequence[str]) -> str:
    if len(names) > _MOST_NAMED:
        return f"{', '.join(names[:_MOST_NAMED])} and {len(names) - _MOST_NAMED} more"
    return " and ".join(filter(None, (", ".join(names[:-1]), names[-1])))
