"""Shorthand for the referee's tests: typed games, and seeded random ones."""

import random

import chess

from referee.events import Call, Comment, End, SetPosition, Start, Turn
from referee.evidence import CLASSIC_FACES, UNSEEN, Card
from referee.games import new_game
from referee.log import read_log
from referee.record import Record
from referee.uno_chess import HOUSE_RULES
from referee.uno_chess.house_rules import deck_for

# Castling, en passant, promotion and last pieces all come up within a few turns of these.
POSITIONS = (
    None,
    "r3k2r/1P4P1/8/2pP4/8/8/1p3Pp1/R3K2R w KQkq c6 0 1",
    "4k3/1p1p1p2/8/P1P1P3/1p1p1p2/8/P1P1P1P1/4K3 b - - 0 1",
    "8/8/3k4/3n4/4B3/4K3/8/8 w - - 0 1",
)
AWKWARD_TEXTS = (
    "plain",
    'a "quoted" back\\slash',
    "} 1. W:e4 { 1-0",
    "[%position 8/8/8/8/8/8/8/8]",
    '"]\n[FEN "x',
    " two  spaces\tand\u00a0more ",
    "&#125; &amp; \u201cZo\u00eb\u201d \u2013 \u265e",
    "; % \x1b[31m",
)


def uno_chess(turns, *, fen=None, first="R5", rules=""):
    """The state after these turns."""
    tags = f'[Variant "Uno Chess"][FirstCard "{first}"][HouseRules "{rules}"][FEN "{fen or ""}"]'
    (record,) = read_log(f"{tags}\n{turns}")
    return record.replay()


def flags(state):
    return [(flag.turn, flag.code) for flag in state.flags]


def piece(state, square):
    found = state.board.piece_at(chess.parse_square(square))
    return found.symbol() if found else None


def dealt_game(seed, rules=frozenset(), max_turns=150):
    """A fair game with a real deck and hands, reshuffled at either allowed moment."""
    rng = random.Random(seed)
    stock = [Card.parse(code) for code, copies in deck_for(rules).items() for _ in range(copies)]
    rng.shuffle(stock)
    hands = {side: [stock.pop() for _ in range(7)] for side in chess.COLORS}
    pile = [stock.pop()]

    def reshuffle():
        stock.extend(pile[:-1])
        del pile[:-1]
        rng.shuffle(stock)

    def draw(hand):
        if not stock:
            reshuffle()
        hand.append(stock.pop())
        if not stock and rng.random() < 0.5:
            reshuffle()

    def lay(hand):
        pile.append(hand.pop(rng.randrange(len(hand))))
        return pile[-1]

    start = Start(fen=rng.choice(POSITIONS), first_card=pile[0], house_rules=rules)
    state, events = new_game(start), []
    while not state.ending and state.turn_count < max_turns:
        player = state.board.turn
        hand = hands[player]
        hand.sort(key=lambda card: (not state.matches(card), rng.random()))
        pile.append(card := hand.pop(0))
        effect, moves = state.effect(card), state.allowed_moves(card)
        # Kings are mostly spared, so that games last through a reshuffle or two.
        spared = [move for move in moves if state.board.piece_type_at(move.to_square) != chess.KING]
        if effect.discards and state.captured_king is None:
            for _ in range(effect.draws):
                draw(hand)
            turn = Turn(card, discards=tuple(lay(hand) for _ in range(effect.discards)))
        elif moves:
            colour = rng.choice("RYGB") if card.is_wild and "wild-calls-colour" in rules else None
            choice = rng.choice(spared if spared and rng.random() < 0.9 else moves)
            turn = Turn(card, choice, called_colour=colour)
        else:
            turn = Turn(card, undo=effect.undoes and state.undo_board is not None)
        draw(hand)
        events.append(turn)
        state = state.apply(turn)
        if state.calls.missed_by == player:
            events.append(Call("uno"))
            state = state.apply(events[-1])
    return Record(start, tuple(events))


def some_house_rules(seed):
    rng = random.Random(seed)
    chosen = {name for name in HOUSE_RULES if rng.random() < 0.4}
    return frozenset(chosen - {"dead-zero-nine"} if "free-zero-nine" in chosen else chosen)


def unruly_game(seed, game, length=40):
    """A game with every kind of event, in which the players heed no rule."""
    rng = random.Random(seed)
    has_cards = game == "uno-chess"
    start = Start(
        game,
        fen=rng.choice(POSITIONS),
        first_card=rng.choice((*CLASSIC_FACES, UNSEEN, None)) if has_cards else None,
        house_rules=some_house_rules(seed) if has_cards else frozenset(),
        white=rng.choice(AWKWARD_TEXTS),
        tags={"Event": rng.choice(AWKWARD_TEXTS), "Hand": "R2 G5 W"},
    )
    state, events = new_game(start), []
    for _ in range(length):
        turn, chance = _any_turn(rng, state, has_cards), rng.random()
        if chance < 0.05:
            event = Comment(rng.choice(AWKWARD_TEXTS))
        elif chance < 0.1:
            event = state.repaired(turn)
        elif chance < 0.13:
            event = SetPosition(state.board_after(_any_move(rng, state)).board_fen())
        elif chance < 0.14:
            event = End(rng.choice(("1-0", "0-1", "1/2-1/2")), rng.choice(("", *AWKWARD_TEXTS)))
        elif chance < 0.3 and has_cards:
            event = Call(rng.choice(("uno", "uno-late", "uno?", "catch")))
        else:
            event = turn
        events.append(event)
        state = state.apply(event)
    return Record(start, tuple(events))


def _any_move(rng, state):
    origin = rng.choice((*state.board.piece_map(), rng.randrange(64)))
    return chess.Move(origin, rng.randrange(64), rng.choice((None, None, None, chess.KNIGHT)))


def _any_turn(rng, state, has_cards):
    card = rng.choice((*CLASSIC_FACES, UNSEEN, UNSEEN, None)) if has_cards else None
    colour = rng.choice(("G", None)) if card and card.is_wild else None
    legal, chance = list(state.board.legal_moves), rng.random()
    if chance < 0.7 and legal:
        return Turn(card, rng.choice(legal), called_colour=colour)
    if chance < 0.8:
        return Turn(card, _any_move(rng, state), called_colour=colour)
    if chance < 0.9 and has_cards:
        discards = rng.choices((*CLASSIC_FACES, UNSEEN), k=rng.randint(1, 4))
        return Turn(card, discards=tuple(discards), called_colour=colour)
    return Turn(card, undo=rng.random() < 0.5, called_colour=colour)
