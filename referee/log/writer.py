"""From a game to its log."""

from __future__ import annotations

from collections import defaultdict

from referee.events import Call, End, Event, SetPosition, Start, Turn
from referee.game import BoardGameState
from referee.games import GAME_TITLES, new_game
from referee.log.comments import write_comment, write_flag
from referee.log.movetext import Movetext
from referee.log.tags import FORMAT_VERSION, PGN_BLANKS, free_tags, write_tags
from referee.log.turn_text import write_turn
from referee.plain_chess import PlainChess
from referee.record import Record


def suffix(record: Record) -> str:
    return ".pgn" if record.start.game == "chess" else ".kibitz"


def write_log(record: Record) -> str:
    """The game's log. It ends in an empty line, so logs can be joined as they are."""
    steps, opening = list(record.steps()), new_game(record.start)
    final = steps[-1][2] if steps else opening
    termination = record.start.tags.get("Termination")
    # Only a last event that decides the game can be told by the result and its tag.
    if steps and isinstance(end := steps[-1][1], End) and _is_told_by_result(steps[-1][0], end):
        steps.pop()
        termination = end.reason or None

    flag_notes = defaultdict(list)
    for flag in final.flags:
        flag_notes[flag.turn].append(write_flag(flag))

    parts = [_Part(opening, number=1)]
    for before, event, after in steps:
        parts[-1].add(before, event)
        if isinstance(event, Turn):
            parts[-1].pending_notes = flag_notes[after.turn_count]
        if _breaks_pgn(before, event):
            parts.append(_Part(after, number=len(parts) + 1))
    *earlier, last = parts
    return "".join(part.text("*", None) for part in earlier) + last.text(final.result, termination)


class _Part:
    """Tags and turns. Only plain chess ever needs more than one such part for a game."""

    def __init__(self, opening: BoardGameState, number: int) -> None:
        self._opening = opening
        self._number = number
        self._movetext = Movetext(opening.board.fullmove_number)
        self.pending_notes: list[str] = []
        """The last turn's flags, held back so that its calls come directly after it."""

    def add(self, before: BoardGameState, event: Event) -> None:
        if isinstance(event, Call) and before.start.game == "chess":
            return
        if isinstance(event, Call) and not before.is_early(event):
            self._movetext.add(event.kind)
            return
        self._flush_notes()
        if isinstance(event, Turn) and not _breaks_pgn(before, event):
            self._movetext.add_turn(before.board.turn, write_turn(before, event))
        else:
            self._movetext.add(write_comment(before, event))

    def text(self, result: str, termination: str | None) -> str:
        self._flush_notes()
        start = self._opening.start
        further = free_tags(start)
        further.pop("Termination", None)
        if start.game == "chess":
            tags = _pgn_tags(start, result, further) | self._position_tags()
        else:
            tags = _kibitz_tags(start) | further
        if termination is not None:
            tags["Termination"] = termination
        tags["KibitzFormat"] = str(FORMAT_VERSION)
        return f"{write_tags(tags)}\n{self._movetext.closed_with(result)}\n"

    def _flush_notes(self) -> None:
        for note in self.pending_notes:
            self._movetext.add(note)
        self.pending_notes = []

    def _position_tags(self) -> dict[str, str]:
        if self._number == 1 and self._opening.start.fen is None:
            return {}
        # In full, because other programs do not fill in the castling rights that a FEN omits.
        tags = {"SetUp": "1", "FEN": self._opening.board.fen()}
        return tags if self._number == 1 else tags | {"KibitzPart": str(self._number)}


def _is_told_by_result(before: BoardGameState, end: End) -> bool:
    return before.ending is None and before.apply(end).result == end.result


def _breaks_pgn(before: BoardGameState, event: Event) -> bool:
    """Whether other programs could not follow this event, and need the position after it."""
    if not isinstance(before, PlainChess):
        return False
    if isinstance(event, Turn):
        return event.move is None or not before.is_legal(event.move)
    return isinstance(event, SetPosition)


def _pgn_tags(start: Start, result: str, further: dict[str, str]) -> dict[str, str]:
    players = {"White": start.white or "?", "Black": start.black or "?"}
    return PGN_BLANKS | players | {"Result": result} | further


def _kibitz_tags(start: Start) -> dict[str, str]:
    tags = {
        "Variant": GAME_TITLES[start.game],
        "White": start.white,
        "Black": start.black,
        "FirstCard": str(start.first_card or ""),
        "FEN": start.fen or "",
        "HouseRules": ",".join(sorted(start.house_rules)),
    }
    return {name: value for name, value in tags.items() if value}
