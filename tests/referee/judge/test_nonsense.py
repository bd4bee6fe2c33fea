"""Whatever the camera reports, the judge gives a record that the rules and the log accept."""

import random

import pytest

from referee.evidence import CLASSIC_FACES, CONTENTS, PileEvidence
from referee.log import read_log, write_log
from referee.uno_chess import HOUSE_RULES
from tests.referee.judge.table import Table

FEW_PIECES = "r3k3/1P6/8/3pP3/8/8/6p1/4K2R w Kq - 0 1"


def meddle(table, draw):
    occupied = [square for square, letter in enumerate(table.letters) if letter != "."]
    match draw.randrange(8):
        case 0 | 1 | 2:
            top = {card: draw.random() for card in draw.sample(CLASSIC_FACES, draw.randrange(3))}
            table.see(pile=PileEvidence(top, draw.random(), draw.random() ** 4))
        case 3 | 4 if moves := list(table.view.state.board.legal_moves):
            table.shift(draw.choice(moves).uci()[:4]).see_board()
        case 5 if occupied:
            for square in (draw.choice(occupied), draw.randrange(64)):
                table.letters[square] = draw.choice(CONTENTS + "." * 12)
            table.see_board(hidden=draw.choice(["", "a1 b1 e1 e4"]))
        case 6:
            table.call(draw.choice(["uno", "catch"]))
        case _:
            table.wait(draw.uniform(0, 10))


@pytest.mark.parametrize("seed", range(6))
def test_the_record_replays_to_the_state_shown(seed):
    draw = random.Random(seed)
    game = "chess" if seed % 3 == 2 else "uno-chess"
    rules = draw.sample(sorted(HOUSE_RULES), 1) if game == "uno-chess" else ()
    table = Table(game=game, fen=FEW_PIECES, listening=seed % 2 == 0, rules=rules)
    for _ in range(25):
        meddle(table, draw)
        assert set(table.view.alarms) <= set(table.view.shown_flags) <= set(table.view.state.flags)
        assert all(len(placement) == 64 for _, placement in table.judge.lessons())
    view = table.finish().view
    (logged,) = read_log(write_log(view.record))
    for replayed in (view.record.replay(), logged.replay()):
        assert replayed.board.board_fen() == view.state.board.board_fen()
        assert replayed.flags == view.state.flags
