"""Moving pieces as hands do, with no regard to the rules. Each function returns a new board."""

from __future__ import annotations

from typing import TypeVar

import chess

from referee.errors import InputError, quoted

BoardT = TypeVar("BoardT", bound=chess.Board)

BLACK_STARTS_FEN = chess.STARTING_FEN.replace(" w ", " b ")

# The king's move, and the rook's move that goes with it.
_CASTLINGS = {
    (chess.WHITE, chess.E1, chess.G1): (chess.H1, chess.F1),
    (chess.WHITE, chess.E1, chess.C1): (chess.A1, chess.D1),
    (chess.BLACK, chess.E8, chess.G8): (chess.H8, chess.F8),
    (chess.BLACK, chess.E8, chess.C8): (chess.A8, chess.D8),
}


def side_name(colour: chess.Color) -> str:
    return "White" if colour == chess.WHITE else "Black"


def parse_position(fen: str, board_type: type[BoardT]) -> BoardT:
    """Read a FEN. Where it names no castling rights, unmoved-looking pieces have them."""
    try:
        board = board_type(fen)
    except ValueError:
        raise InputError(f"{quoted(fen, 90)} is not a position in FEN") from None
    if len(fen.split()) < 3:
        board.castling_rights = chess.BB_CORNERS
    board.castling_rights = board.clean_castling_rights()
    if board.status() & chess.STATUS_INVALID_EP_SQUARE:
        board.ep_square = None
    return board


def starting_board(fen: str | None, board_type: type[BoardT]) -> BoardT:
    board = parse_position(fen or chess.STARTING_FEN, board_type)
    if any(len(board.pieces(chess.KING, colour)) != 1 for colour in chess.COLORS):
        raise InputError("the starting position needs one king of each colour")
    return board


def same_placement(one: chess.BaseBoard, other: chess.BaseBoard) -> bool:
    return chess.BaseBoard.__eq__(one, other)


def differences(one: chess.BaseBoard, other: chess.BaseBoard) -> chess.Bitboard:
    """The squares on which the two boards do not hold the same piece."""
    squares = chess.BB_EMPTY
    for kind in chess.PIECE_TYPES:
        for colour in chess.COLORS:
            squares |= one.pieces_mask(kind, colour) ^ other.pieces_mask(kind, colour)
    return squares


def is_legal(board: chess.Board, move: chess.Move) -> bool:
    """Unlike `Board.is_legal`, this does not take a king on its own rook for castling."""
    return move in board.generate_legal_moves(chess.BB_SQUARES[move.from_square])


def castling_rook_move(
    board: chess.Board, move: chess.Move
) -> tuple[chess.Square, chess.Square] | None:
    """The rook's squares, when the move looks like castling, allowed or not."""
    if not board.kings & chess.BB_SQUARES[move.from_square]:
        return None
    colour = bool(board.color_at(move.from_square))
    rook_move = _CASTLINGS.get((colour, move.from_square, move.to_square))
    if rook_move is None or board.piece_at(rook_move[0]) != chess.Piece(chess.ROOK, colour):
        return None
    landings = chess.BB_SQUARES[move.to_square] | chess.BB_SQUARES[rook_move[1]]
    return None if board.occupied & landings else rook_move


def en_passant_victim(board: chess.Board, move: chess.Move) -> chess.Square | None:
    """The passed pawn's square, when the move looks like en passant, allowed or not."""
    if not board.pawns & chess.BB_SQUARES[move.from_square]:
        return None
    colour = bool(board.color_at(move.from_square))
    sixth_rank = chess.BB_RANK_6 if colour == chess.WHITE else chess.BB_RANK_3
    targets = chess.BB_PAWN_ATTACKS[colour][move.from_square] & sixth_rank & ~board.occupied
    if not targets & chess.BB_SQUARES[move.to_square]:
        return None
    beside = chess.square(chess.square_file(move.to_square), chess.square_rank(move.from_square))
    return beside if board.piece_at(beside) == chess.Piece(chess.PAWN, not colour) else None


def mover_of(board: chess.Board, move: chess.Move) -> chess.Color:
    """Whose piece moves; the side on turn if the square is empty."""
    colour = board.color_at(move.from_square)
    return board.turn if colour is None else colour


def duplicate(board: BoardT) -> BoardT:
    """A copy that keeps whatever a subclass has added, which `Board.copy` drops."""
    twin = board.copy(stack=False)
    for name, value in getattr(board, "__dict__", {}).items():
        twin.__dict__.setdefault(name, value)
    return twin


def with_turn(board: BoardT, colour: chess.Color) -> BoardT:
    """The same pieces with this side on turn: the board itself, if it is already."""
    return board if board.turn == colour else after_pass(board)


def after_pass(board: BoardT) -> BoardT:
    """The board after a turn in which nothing moved."""
    return _handed_over(board, board.turn)


def after_move(board: BoardT, move: chess.Move) -> BoardT:
    """Carry out any move. The turn goes to the opponent of the piece that moved."""
    piece = board.piece_at(move.from_square)
    if piece is None:
        return after_pass(board)
    after = _handed_over(board, piece.color)
    if rook_move := castling_rook_move(board, move):
        after.set_piece_at(rook_move[1], after.remove_piece_at(rook_move[0]))
    elif (victim := en_passant_victim(board, move)) is not None:
        after.remove_piece_at(victim)
    after.remove_piece_at(move.from_square)
    after.set_piece_at(move.to_square, chess.Piece(move.promotion or piece.piece_type, piece.color))

    touched = chess.BB_SQUARES[move.from_square] | chess.BB_SQUARES[move.to_square]
    after.castling_rights &= ~touched
    after.castling_rights = after.clean_castling_rights()
    if piece.piece_type == chess.PAWN:
        home_rank, step = (1, 8) if piece.color == chess.WHITE else (6, -8)
        at_home = chess.square_rank(move.from_square) == home_rank
        if at_home and move.to_square == move.from_square + 2 * step:
            after.ep_square = move.from_square + step
    if piece.piece_type == chess.PAWN or board.occupied & chess.BB_SQUARES[move.to_square]:
        after.halfmove_clock = 0
    return after


def after_undo(board: BoardT, earlier: BoardT) -> BoardT:
    """The earlier position again, with its rights, once the side on turn has put it back."""
    restored = with_turn(earlier, not board.turn).copy(stack=False)
    restored.fullmove_number = board.fullmove_number + (board.turn == chess.BLACK)
    return restored


def with_position(board: BoardT, fen: str) -> BoardT:
    """Set the pieces. What the FEN leaves out is kept, as far as the new placement allows."""
    shown = parse_position(fen, type(board))
    fields = len(fen.split())
    if fields < 2:
        shown.turn = board.turn
    if fields < 3:
        shown.castling_rights &= board.castling_rights
    if fields < 4 and shown.turn == board.turn:
        shown.ep_square = board.ep_square
        if shown.status() & chess.STATUS_INVALID_EP_SQUARE:
            shown.ep_square = None
    if fields < 6:
        shown.fullmove_number = board.fullmove_number
    return shown


def _handed_over(board: BoardT, mover: chess.Color) -> BoardT:
    after = board.copy(stack=False)
    after.turn = not mover
    after.ep_square = None
    after.halfmove_clock += 1
    after.fullmove_number += mover == chess.BLACK
    return after
