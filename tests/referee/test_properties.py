"""What holds for every game, tried on seeded random ones."""

import io
import json
import random
import re

import chess
import chess.pgn
import pytest

from referee.errors import InputError
from referee.events import Start, Turn
from referee.evidence import Card
from referee.games import new_game
from referee.log import read_log, to_json, write_log
from referee.record import Record
from tests.referee.playing import POSITIONS, dealt_game, flags, some_house_rules, unruly_game

WILD, REVERSE = Card.parse("W"), Card.parse("RR")


def exactly(board):
    return board.board_fen(), board.turn, board.castling_rights, board.ep_square


def legal_chess_game(seed):
    rng = random.Random(seed)
    start = Start("chess", fen=rng.choice(POSITIONS))
    board = chess.Board(start.fen or chess.STARTING_FEN)
    while not board.is_game_over() and len(board.move_stack) < 100:
        board.push(rng.choice(list(board.legal_moves)))
    return Record(start, tuple(Turn(move=move) for move in board.move_stack)), board


def pgn_games(text):
    handle = io.StringIO(text)
    return list(iter(lambda: chess.pgn.read_game(handle), None))


@pytest.mark.parametrize("seed", range(40))
def test_a_fair_game_has_no_flags_and_reads_back(seed):
    record = dealt_game(seed, some_house_rules(seed) if seed % 2 else frozenset())
    assert flags(record.replay()) == []
    assert read_log(write_log(record)) == [record]


@pytest.mark.parametrize("fen", POSITIONS)
def test_a_reverse_restores_exactly_and_a_second_one_redoes(fen):
    rng = random.Random(0)
    state = new_game(Start(fen=fen))
    for _ in range(15):
        moves = state.allowed_moves(WILD)
        for move in moves:
            moved = state.apply(Turn(WILD, move))
            undone = moved.apply(Turn(REVERSE, undo=True))
            assert exactly(undone.board) == exactly(state.board)
            assert undone.allowed_moves(WILD) == moves
            assert exactly(undone.apply(Turn(REVERSE, undo=True)).board) == exactly(moved.board)
        if moves:
            state = state.apply(Turn(WILD, rng.choice(moves)))


@pytest.mark.parametrize("game", ["uno-chess", "chess"])
@pytest.mark.parametrize("seed", range(40))
def test_write_then_read_is_the_identity_whatever_the_players_do(seed, game):
    record = unruly_game(seed, game)
    (reread,) = read_log(write_log(record))
    assert reread == record
    assert json.loads(json.dumps(to_json(reread))) == to_json(record)


def test_joined_logs_read_as_their_games():
    records = [unruly_game(seed, game, 15) for seed in range(4) for game in ("chess", "uno-chess")]
    assert read_log("".join(map(write_log, records))) == records


@pytest.mark.parametrize("seed", range(12))
def test_plain_chess_agrees_with_python_chess(seed):
    record, board = legal_chess_game(seed)
    final = record.replay()
    assert (flags(final), final.result, final.board.fen()) == ([], board.result(), board.fen())
    (game,) = pgn_games(write_log(record))
    assert (game.errors, list(game.mainline_moves())) == ([], board.move_stack)
    assert read_log(str(chess.pgn.Game.from_board(board)))[0].events == record.events


@pytest.mark.parametrize("seed", range(20))
def test_python_chess_reads_every_part_of_a_game_with_faults(seed):
    record = unruly_game(seed, "chess")
    games = pgn_games(write_log(record))
    assert [game.errors for game in games] == [[]] * len(games)
    assert games[-1].end().board().board_fen() == record.replay().board.board_fen()
    assert games[-1].headers["Result"] == record.replay().result


@pytest.mark.parametrize("game", ["uno-chess", "chess"])
def test_a_damaged_log_is_read_or_refused_in_one_line(game):
    rng = random.Random(1)
    text = write_log(unruly_game(3, game, 12))
    refusals = []
    for _ in range(300):
        at = rng.randrange(len(text))
        damaged = text[:at] + rng.choice(("", *'{}[]()":,;=-?%1Kb \n')) + text[at + 1 :]
        try:
            records = read_log(damaged)
        except InputError as error:
            refusals.append(str(error))
        else:
            assert [to_json(r) for r in read_log("".join(map(write_log, records)))] == [
                to_json(record) for record in records
            ]
    assert refusals
    assert [cause for cause in refusals if not re.fullmatch(r"line \d+: .+", cause)] == []
