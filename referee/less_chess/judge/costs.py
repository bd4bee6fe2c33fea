"""Every number that this judge weighs, in nats. What a square's look costs is in `Sight`.

A piece that is placed changes one square, which is worth at most 6.8. So faults cost less here
than in Uno Chess, or none could ever be seen.
"""

CLOSE_CALL = 1.5
ACTS_TRIED, SECOND_ACTS_TRIED = 6, 2
WANTS_EXPLAINING = 3.0  # Two turns at once are tried only if one leaves this much.

ACT = 0.5
TWO_AT_ONCE, CAPTURED_UNSEEN = 2.0, 3.0
OTHER_COLOUR = 3.5  # On top, for a piece that looks like the side whose card is down too.
EXCHANGED_CARD = 5.0  # For a fault that is put right after its player has turned another.
NOTHING_AFTER_NEXT_CARD = 2.5
IDLE_TURN = 1.0  # On top of its fault: a piece behind another is more often missed.
REVISED, EARLIER_FAULT_REOPENED = 0.3, 1.5
REVISED_AFTER_A_CARD = (2.7, 5.0)  # The opponent's, and the player's own next one.
FAULT, FURTHER_FAULT, FAULT_BESIDE_HAND = 3.5, 0.7, 3.0
OUT_OF_TURN_PAST_A_CARD = 1.2
FAULT_PAST_A_CARD = 2.0  # The opponent has turned one already, so the piece may be theirs.
PIECE_BEFORE_ITS_CARD = 2.0  # Out of turn, and so likelier the other side's piece.
LEFT_UNSEEN = -2.5  # For a lawful move from a square that stirred, but still looks taken.
PLACED_UNSEEN = 0.4  # In all, for a piece that only a hand and the next card speak for.
STOOD_NEXT_DOOR = 0.5  # Under a further fault: lawful play shows where an earlier piece went.
LABEL_SET_ASIDE = 5.5
TOP_CARD_AS_RECORDED = 2.0  # Towards the pile being that player's.

# Kinds
KIND_FLOOR = 0.01
KIND_DOUBTED = 3.0  # The lead of another kind over the card's, for a question.
# For a flag. In some 2,000 looks at simulated pieces, a wrong kind led by 6.7
# at most, and by 6.4 where the right kind had always been read clearly.
KIND_IS_PLAIN, KIND_NOT_MET_YET = 7.5, 0.5
KIND_IS_PLAIN_IF_KNOWN, KIND_WAS_CLEAR = 6.5, 1.0  # If it has always led by the latter.
PAWN_IS_PLAINER = 2.0  # Other kinds are taken for pawns, but seldom the other way round.
KIND_WAS_EXCHANGED = 5.0  # Once a piece that does look right has come instead.
MOST_MISREAD = 0.2  # As a share of this set's pieces so far.
UNDERPROMOTION = 1.5
KIND_WEIGHT, KIND_MENDED = 0.6, 0.5
PLACED_ON_ANOTHER_CARD = 2.0  # At most, so that a piece moving as its card says is asked about.

# How likely it is that a card was laid.
SURELY_LAID, LIKELY_LAID = 0.9, 0.5

SQUARES_TO_RESYNC, MOST_CAPTURED_UNSEEN, CHANGES_OF_AN_UPHEAVAL = 3, 3, 8
TURNS_TO_TRUST_A_POOR_VIEW = 3

# Seconds
FIRST_LOOK_AFTER_A_GAP, CARD_COMES_TO_REST = 2.0, 0.6
STANDS, CARD_MAY_FOLLOW, DISPUTE_STANDS, ENDING_STANDS = 1.5, 4.0, 5.0, 10.0
