"""What holds for every game, tried on seeded random play. A new game adds its players."""

import json
import random
import re
from dataclasses import replace
from functools import cache
from pathlib import Path

import chess
import pytest

from referee.errors import InputError
from referee.events import Start, Turn
from referee.evidence import Card
from referee.games import GAME_TITLES
from referee.less_chess import LessChess, moves
from referee.less_chess.setup import card_for
from referee.log import read_any_log, to_json, write_log
from referee.log.notations import NOTATIONS
from referee.plain_chess import PlainChess
from referee.record import Record, keeping_steps
from referee.uno import Uno
from referee.uno.events import CardTurn
from tests.referee.playing import dealt_game, some_house_rules
from tests.referee.shelf.card_players import Round

every_game = pytest.mark.parametrize("game", GAME_TITLES)
SEEDS = range(6)


def _board_game(start, rng, cards):
    state, turns = Record(start).opening(), []
    while not state.ending and len(turns) < 70:
        card = cards[state.board.turn][len(turns) // 2 % len(cards[chess.WHITE])]
        turns.append(Turn(card, rng.choice(state.allowed_moves(card) or [None])))
        state = state.apply(turns[-1])
    return Record(start, tuple(turns))


def _chess(seed):
    return _board_game(Start("chess"), random.Random(seed), ([None], [None])), None


def _less_chess(seed):
    rng = random.Random(seed)
    setup = {"Size": rng.choice(("4x4", "5x6", "8x8"))} | ({"Deck": "Q1 N2 P3"} if seed % 2 else {})
    start = Start(
        "less-chess", house_rules=frozenset(["captures-stay-out"][: seed % 3 == 2]), setup=setup
    )
    deck = [
        card_for(kind) for kind, n in Record(start).opening().setup.deck.items() for _ in range(n)
    ]
    return _board_game(start, rng, [rng.sample(deck, len(deck)) for _ in chess.COLORS]), None


def _uno_chess(seed):
    return dealt_game(seed, some_house_rules(seed), max_turns=70), None


def _card_game(variant):
    def play(seed):
        played = Round(variant, seed)
        return read_any_log(played.log)[0], played.hands_seen

    return play


PLAYERS = {"uno-chess": _uno_chess, "chess": _chess, "less-chess": _less_chess} | {
    game: _card_game(GAME_TITLES[game]) for game in ("uno", "uno-flip", "uno-elite")
}


@cache
def played(game, seed):
    """A lawful game, and in a card game the sizes of the real hands after each turn."""
    return PLAYERS[game](seed)


def faulty_turns(state, turn):
    """Turns that break one rule for certain where the lawful `turn` was played, by code."""
    if isinstance(state, Uno):
        table = state.table
        colour = next(c for c in table.deck.colours_for(table.top) if c != table.colour)
        yield "card-mismatch", CardTurn(Card(colour, "2" if table.top.face == "1" else "1"))
        yield "card-not-in-deck", CardTurn(Card("R", "+5"))
        yield "out-of-turn", CardTurn(seat=table.order.on_turn % len(state.names) + 1, drew=True)
    elif turn.move is not None and not turn.move.drop:
        yield "illegal-move", replace(turn, move=chess.Move(*[turn.move.from_square] * 2))
        if not isinstance(state, PlainChess):
            yield "no-card", replace(turn, card=None)
        if isinstance(state, PlainChess | LessChess):
            yield "move-required", replace(turn, move=None)


@every_game
def test_a_game_has_rules_a_notation_and_random_players(game):
    assert game in NOTATIONS
    assert all(played(game, seed)[0].replay().turn_count > 3 for seed in SEEDS)


@every_game
def test_lawful_play_raises_no_flag_and_reads_back(game):
    for seed in SEEDS:
        record, _ = played(game, seed)
        (reread,) = read_any_log(write_log(record))
        verdict = to_json(record)
        assert (seed, verdict["flags"]) == (seed, [])
        assert reread == record
        assert json.loads(json.dumps(to_json(reread))) == verdict


@every_game
def test_dropping_the_last_event_undoes_it(game):
    standing = NOTATIONS[game].standing
    for seed in SEEDS:
        record, _ = played(game, seed)
        # Taken as the game goes, and compared when it is over: no state may change afterwards.
        seen = [(before, standing(before)) for before, _, _ in record.steps()]
        assert [standing(state) for state, _ in seen] == [then for _, then in seen]
        for count in (len(seen) - 1, len(seen) // 2):
            undone = replace(record, events=record.events[:count]).replay()
            assert (standing(undone), undone.turn_count) == (
                seen[count][1],
                seen[count][0].turn_count,
            )


@every_game
def test_no_card_or_piece_appears_or_vanishes(game):
    for seed in SEEDS:
        record, real_hands = played(game, seed)
        after_turn = {after.turn_count: after for _, _, after in record.steps()}
        if real_hands:
            assert [list(state.hands) for state in after_turn.values()] == real_hands
            continue
        replayed = chess.Board()
        for before, event, state in record.steps():
            if isinstance(state, LessChess):
                for piece in (chess.Piece(k, c) for k in state.setup.pieces for c in chess.COLORS):
                    whose = piece.color, piece.piece_type
                    found = state.reserve(*whose) + moves.in_play(state.board, *whose)
                    assert found + state.out.count(piece) == state.setup.pieces[piece.piece_type]
            elif isinstance(state, PlainChess):
                replayed.push(event.move)
                assert state.board.board_fen() == replayed.board_fen()
            else:
                count = state.count
                assert count.held + count.pile_sizes[0] + count.cards_to_draw == count.deck_size
                assert count.held >= before.count.held


@every_game
def test_planted_faults_are_flagged_and_read_back(game):
    planted = 0
    for seed in SEEDS:
        record, _ = played(game, seed)
        turns = [(at, step) for at, step in enumerate(record.steps()) if isinstance(step[1], Turn)]
        for at, (before, turn, _) in random.Random(seed).sample(turns, 4):
            for code, faulty in faulty_turns(before, turn):
                flags = {(flag.turn, flag.code) for flag in before.apply(faulty).flags}
                assert (before.turn_count + 1, code) in flags
                planted += 1
                spoilt = replace(record, events=(*record.events[:at], faulty))
        assert not planted or read_any_log(write_log(spoilt)) == [spoilt]
    assert planted > 10


@pytest.mark.parametrize("game", ["uno", "uno-flip", "uno-elite", "less-chess"])
def test_hiding_cards_never_brings_an_accusation(game):
    for seed in SEEDS:
        record, rng = played(game, seed)[0], random.Random(seed)
        events = [
            replace(event, card=Card("", "?"))
            if isinstance(event, Turn) and event.card and rng.random() < 0.1
            else event
            for event in record.events
        ]
        assert replace(record, events=tuple(events)).replay().flags == ()


@every_game
def test_a_damaged_log_is_read_or_refused_in_one_line(game):
    record, rng = played(game, 0)[0], random.Random(0)
    text = write_log(replace(record, events=record.events[:12]))
    for _ in range(40):
        at = len(text) - 1 - rng.randrange(min(len(text), 220))
        try:
            records = read_any_log(text[:at] + rng.choice(("", *":,=?/>*@1W ")) + text[at + 1 :])
        except InputError as error:
            assert re.fullmatch(r"line \d+: .+", str(error))
        else:
            assert read_any_log("".join(map(write_log, records))) == records


@pytest.mark.parametrize("game", ["uno", "uno-flip", "uno-elite", "less-chess"])
def test_the_example_in_the_manual_is_a_lawful_game(game):
    page = Path(__file__).parents[3] / "docs" / f"{game}.md"
    (record,) = read_any_log(re.search(r"^\[Variant[^`]+", page.read_text("utf-8"), re.M)[0])
    assert (record.start.game, record.replay().flags) == (game, ())


@every_game
def test_kept_steps_give_the_same_game_whatever_was_replayed_before(game):
    rng, records = random.Random(0), [played(game, seed)[0] for seed in SEEDS]
    cut = [replace(each, events=each.events[:count]) for each in records for count in (0, 3, 9, 20)]
    for record in records:
        for index, (before, turn, _) in enumerate(list(record.steps())[:4]):
            others = faulty_turns(before, turn) if isinstance(turn, Turn) else ()
            cut += [replace(record, events=(*record.events[:index], each)) for _, each in others]
    order = cut + rng.sample(cut, len(cut))
    plain = [(write_log(each), each.replay().flags) for each in order]
    with keeping_steps():
        assert [(write_log(each), each.replay().flags) for each in order] == plain
