"""The ways in which a game may have gone on to the board that is seen, each with its cost."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import partial

import chess

from referee.events import Dismissed, Repaired, Turn
from referee.evidence import UNSEEN, Card
from referee.game import Flag
from referee.judge.placement import EMPTY, Costs, content_of
from referee.less_chess.dealing import dealt_card
from referee.less_chess.judge import costs, kinds
from referee.less_chess.judge.acts import STIRRED, Act, lawful_acts, likeliest_acts, misfit
from referee.less_chess.judge.hands import hidden_placement, within_reach
from referee.less_chess.judge.line import Line
from referee.less_chess.judge.miscounts import ORDER_IN_DOUBT, turn_to_blame
from referee.less_chess.judge.neighbours import may_be_one_piece, with_a_piece_next_door
from referee.less_chess.judge.piles import NO_CARD, NOT_SEEN, Laid
from referee.less_chess.judge.squares import Picture, sides_of
from referee.less_chess.judge.trust import Trust
from referee.less_chess.moves import placing
from referee.less_chess.setup import kind_of
from referee.less_chess.state import LessChess

MOVE_NOT_SEEN = Dismissed("move-required")
Waiting = Mapping[chess.Color, Laid]


@dataclass(frozen=True, slots=True, eq=False)
class Stroke:
    """One act on the board, with any turn that it shows to have been passed over."""

    before: Line
    after: Line
    act: Act | None
    """None for a turn in which nothing could be done."""
    used: Waiting
    others: tuple[Turn, ...] = ()
    """What its last turn may be instead, by the look of the piece."""
    miscounted: int | None = None
    """An earlier turn that may have had no card. If it had one, this card is out of order."""

    @property
    def flags(self) -> list[Flag]:
        return self.after.flags_since(self.before)


@dataclass(frozen=True, slots=True, eq=False)
class Reading:
    line: Line
    cost: float
    strokes: tuple[Stroke, ...] = ()
    undone: int = 0
    """How many strokes of the record it replaces."""
    accuses: bool = False


class Reader:
    def __init__(
        self, picture: Picture, shown: chess.Board, looks: kinds.Looks, trust: Trust
    ) -> None:
        """`shown` is the board as the record has it."""
        self._picture, self._looks, self._trust = picture, looks, trust
        self._table = picture.sight.costs_after(sides_of(shown))

    def weighed(self, readings: Iterable[Reading]) -> list[Reading]:
        """With what each leaves unexplained, the likeliest first."""
        found = (replace(each, cost=self._total(each)) for each in readings)
        return sorted(found, key=lambda each: each.cost)

    def onwards(self, start: Reading, waiting: Waiting) -> list[Reading]:
        """By one act, or by two."""
        singles = self._by_any_act(start, waiting, costs.ACTS_TRIED)
        singles += self._hardly_seen(start, waiting, but=singles)
        singles += self._not_seen(start, waiting)
        best = self.weighed([start, *singles])[0]
        left = misfit(self._table, best.line.state.board) - float(self._table.min(axis=1).sum())
        if left < costs.WANTS_EXPLAINING and not best.accuses:
            return singles
        ranked = sorted(singles, key=self._total)
        lawful = [each for each in ranked if not each.accuses][: costs.ACTS_TRIED]
        faulty = [each for each in ranked if each.accuses][: costs.SECOND_ACTS_TRIED]
        return singles + [two for one in lawful + faulty for two in self._after(one, waiting)]

    def by_act(self, start: Reading, act: Act, waiting: Waiting) -> Iterator[Reading]:
        line, on_turn = start.line, start.line.state.board.turn
        if line.state.ending and not (waiting[act.side].is_sure and act.side == on_turn):
            return
        both_down = all(laid.is_down for laid in waiting.values())
        moves_out_of_turn = act.side != on_turn and act.origin is not None
        may_have_played = moves_out_of_turn and self._may_have_played(line.state, act, waiting)
        if act.side == on_turn or (moves_out_of_turn and not both_down):
            cost = costs.OUT_OF_TURN_PAST_A_CARD * may_have_played
            if waiting[not act.side].is_down and self._picture.is_plainly(not act.side, act.target):
                cost += costs.OTHER_COLOUR
            for reading in self._taken(start, line, act, {act.side: waiting[act.side]}, cost):
                yield replace(reading, cost=reading.cost + self._doubt_of(reading, waiting))
        # A log cannot place a piece out of turn, so the other side is said to have done nothing.
        idle = waiting[on_turn]
        # Before a move, a pile that was only touched may have got a twin: either side may be wrong.
        idle = idle if idle.is_down or (idle.is_known and act.origin is not None) else NO_CARD
        if act.side != on_turn and (act.origin is None or idle.card or may_have_played):
            used = {on_turn: idle, act.side: waiting[act.side]}
            cost = costs.IDLE_TURN * bool(idle.card)
            idle = replace(idle, card=dealt_card(line.state) or idle.card)
            idled = line.then(Turn(idle.card))
            own = waiting[act.side]
            cost += costs.PIECE_BEFORE_ITS_CARD * (
                own.is_down and own.time > self._picture.sight.time
            )
            if _lacks_a_move(idled) and not self._nothing_was_done(line.state, idle, act, own):
                # As unlikely as the fault, but nobody is accused of what may only be hidden.
                idled, cost = idled.then(MOVE_NOT_SEEN), cost + costs.FAULT
                start = replace(start, accuses=True)
            yield from self._taken(start, idled, act, used, cost)

    def _may_have_played(self, state: LessChess, reply: Act, waiting: Waiting) -> bool:
        """The side on turn has a card down, or neither its card nor its piece would have shown."""
        laid = waiting[state.board.turn]
        if laid.card == UNSEEN:
            dealt = replace(laid, card=dealt_card(state))
            return not self._nothing_was_done(state, dealt, reply, waiting[reply.side])
        return laid.is_down

    def _doubt_of(self, reading: Reading, waiting: Waiting) -> float:
        """What is added where the camera's own slips look like a fault."""
        stroke = reading.strokes[-1]
        assert stroke.act is not None
        side, origin, target = stroke.act
        codes = {flag.code for flag in stroke.flags}
        if origin is not None:
            if codes or self._picture.side_on(origin) is None:
                return 0.0
            return costs.LEFT_UNSEEN * bool(self._picture.changed[origin] > STIRRED)
        if not codes:
            return 0.0
        theirs, card = waiting[not side], stroke.after.turns[-1].card
        came_first = theirs.is_down and theirs.time <= self._picture.sight.time
        may_be_theirs = came_first and not self._picture.is_plainly(side, target)
        # A misplaced piece that is unlike its card may have stood there before that card came.
        is_stray = bool(stroke.others and kind_of(card) and codes == {"illegal-move"})
        return costs.FAULT_PAST_A_CARD * may_be_theirs + costs.FURTHER_FAULT * is_stray

    def _nothing_was_done(self, state: LessChess, laid: Laid, reply: Act, its_card: Laid) -> bool:
        """Whatever the card allows would have shown, or lies where no hand came."""
        side = state.board.turn
        # A piece that was logged unseen may never have come, and have left its square to this turn.
        own = chess.SquareSet(state.board.occupied_co[side])
        if any(self._picture.has_come_into_view(side, square) for square in own):
            return False
        reached = within_reach(self._picture, laid, its_card)
        is_theirs = reply.origin is None and self._picture.is_plainly(reply.side, reply.target)
        unchanged = partial(self._picture.is_plainly_unchanged, state.board)
        return all(
            unchanged(move.to_square) or unchanged(move.from_square)
            for move in state.allowed_moves(laid.card or UNSEEN)
            if move.to_square in reached and not (is_theirs and move.to_square == reply.target)
        )

    def _plainly_instead(self, state: LessChess, turn: Turn) -> Turn | None:
        """If the piece placed is not the one on its card, but one that its player had to hand."""
        named, move = kind_of(turn.card), turn.move
        if not (named and move and move.drop == named) or self._picture.shows_hand:
            return None
        look = self._picture.exact_kinds[move.to_square]
        seen = min([named, *kinds.in_reserve(state)], key=look.__getitem__)
        if look[named] - look[seen] < self._trust.lead_needed(state.turn_count + 1, named):
            return None
        return replace(turn, move=placing(seen, move.to_square))

    def _total(self, reading: Reading) -> float:
        return reading.cost + misfit(self._table, reading.line.state.board)

    def _after(self, first: Reading, waiting: Waiting) -> list[Reading]:
        """The other side's answer. Its card, if that is down, says that the first was played."""
        left = {**waiting, **dict.fromkeys(first.strokes[-1].used, NOT_SEEN)}
        answered = left[first.line.state.board.turn].is_down
        start = replace(first, cost=first.cost + costs.TWO_AT_ONCE * (not answered))
        seconds = self._by_any_act(start, left, costs.SECOND_ACTS_TRIED)
        return [
            replace(each, cost=each.cost + costs.CAPTURED_UNSEEN * (act.target == done.target))
            for each in seconds
            if (act := each.strokes[-1].act) and (done := first.strokes[-1].act)
            if act.side != done.side and not (each.accuses and may_be_one_piece(done, act))
        ]

    def _hardly_seen(self, start: Reading, waiting: Waiting, but: list[Reading]) -> list[Reading]:
        """The lawful acts that fit best, even if the picture is against them."""
        state = start.line.state
        card = dealt_card(state) or waiting[state.board.turn].card or UNSEEN
        acts = lawful_acts(state, card, self._table, self._picture)[: costs.SECOND_ACTS_TRIED]
        tried = {each.strokes[-1].act for each in but}
        return [r for act in acts if act not in tried for r in self.by_act(start, act, waiting)]

    def _not_seen(self, start: Reading, waiting: Waiting) -> list[Reading]:
        """A piece placed wholly behind another. That its square looks empty is no argument."""
        if start.undone:
            return []
        side = start.line.state.board.turn
        act = hidden_placement(start.line.state, self._picture, waiting[side], waiting[not side])
        if act is None:
            return []
        row = self._table[act.target]
        cost = start.cost + costs.PLACED_UNSEEN + row[EMPTY] - row[content_of(chess.PAWN, side)]
        found = self.by_act(replace(start, cost=cost), act, waiting)
        return [each for each in found if not (each.accuses or each.strokes[-1].others)]

    def _by_any_act(self, start: Reading, waiting: Waiting, most: int) -> list[Reading]:
        acts = likeliest_acts(start.line.state.board, self._table, self._picture, most)
        return [reading for act in acts for reading in self.by_act(start, act, waiting)]

    def _taken(
        self, start: Reading, line: Line, act: Act, used: Waiting, cost: float
    ) -> Iterator[Reading]:
        """`line` is the start's, with any idle turn."""
        state, look = line.state, self._picture.kinds[act.target]
        dealt = dealt_card(state)
        cards = used[act.side].options()
        if dealt:
            cards = iter([(dealt if act.side == state.board.turn else UNSEEN, 0.0)])
        for card, card_cost in cards:
            turn, *others = kinds.turns_of(act, state, card, look)
            # A piece that is not its card's is no sign that a forgotten turn is being made up.
            card_cost += costs.FAULT * bool(others and kind_of(card) and _is_made_up(line))
            after, blamed = line.then(turn), None
            if act.side == state.board.turn:
                blamed = turn_to_blame(line, card, self._trust.seen_to_land)
            after = after.then(ORDER_IN_DOUBT) if blamed else after
            stroke = Stroke(start.line, after, act, used, tuple(others), blamed)
            reading = self._with(start, stroke, cost + card_cost)
            if plain := self._settled_unasked(line, turn, stroke):
                # The piece's look, or the order of the deck, has paid for this fault.
                stroke, reading = plain, replace(self._with(start, plain, 0.0), cost=reading.cost)
            yield reading
            if stroke.flags and turn.move and line is start.line and not start.undone:
                for earlier, mending in self._mended(line, turn.move, look):
                    stroke = Stroke(earlier, earlier.then(turn), act, used)
                    yield self._with(start, stroke, cost + card_cost + mending)

    def _settled_unasked(self, line: Line, turn: Turn, stroke: Stroke) -> Stroke | None:
        """The stroke with its doubt taken for a fault, if that is plain and nobody can be asked."""
        assert stroke.act is not None
        if self._trust.can_ask:  # However plain one look is, a real piece can belie it.
            return None
        if number := stroke.miscounted:
            # Its player is at fault either way, and a card that leaves no trace is rare.
            earlier = line.without_card(number)
            plain = replace(stroke, before=earlier, after=earlier.then(turn), miscounted=None)
            # Where other cards have gone unread, this one may have too.
            unread = line.turns[number - 1].card == UNSEEN and UNSEEN in _cards_of(earlier)
            return plain if line is stroke.before and not (unread or plain.flags) else None
        if not (stroke.others and (seen := self._plainly_instead(line.state, turn))):
            return None
        rest = [other for other in stroke.others if other != seen]
        # On a pile that was only touched, no card is likelier than a twin and a slip.
        if not (dealt_card(line.state) or stroke.used[stroke.act.side].is_down):
            seen = replace(seen, card=None)
        return replace(stroke, after=line.then(seen), others=(turn, *rest))

    def _mended(self, line: Line, move: chess.Move, look: Costs) -> Iterator[tuple[Line, float]]:
        board = line.state.board
        for earlier, cost in kinds.mended(line, move, self._looks, look):
            if flags := earlier.flags_since(line):
                cost, number = min(cost, costs.PLACED_ON_ANOTHER_CARD), flags[0].turn
                if not (dealt_card(line.state) or self._trust.seen_to_land.get(number, True)):
                    earlier = earlier.without_card(number)
            yield earlier, cost
        for earlier in with_a_piece_next_door(line, move, self._picture, self._looks):
            # Neither square has changed of late, so the picture's costs would hold it back.
            held_back = misfit(self._table, earlier.state.board) - misfit(self._table, board)
            yield earlier, costs.STOOD_NEXT_DOOR - held_back

    def _with(self, start: Reading, stroke: Stroke, cost: float) -> Reading:
        flags = stroke.after.flags_since(start.line)
        # A card that was plainly seen is out of order whatever the board shows.
        is_plain = stroke.act is not None and stroke.used[stroke.act.side].is_sure
        costly = [flag for flag in flags if not (is_plain and flag.code == ORDER_IN_DOUBT.code)]
        faulty = len({flag.turn for flag in costly})
        cost += faulty * (costs.FAULT + costs.FAULT_BESIDE_HAND * self._picture.shows_hand)
        cost += (len(costly) - faulty) * costs.FURTHER_FAULT
        strokes, accuses = (*start.strokes, stroke), start.accuses or bool(flags)
        return Reading(stroke.after, start.cost + costs.ACT + cost, strokes, start.undone, accuses)


def _cards_of(line: Line) -> list[Card | None]:
    return [turn.card for turn in line.turns]


def _is_made_up(line: Line) -> bool:
    """The side on turn did nothing, and is taking that turn again."""
    return any(isinstance(each, Repaired) and not each.turn.move for each in line.events[-1:])


def _lacks_a_move(line: Line) -> bool:
    last = (line.state.turn_count, MOVE_NOT_SEEN.code)
    return any((flag.turn, flag.code) == last for flag in line.state.flags)


def chosen(readings: list[Reading]) -> list[Reading]:
    """The reading to record, then its near rivals. In a close call it accuses nobody."""
    near = [each for each in readings if each.cost < readings[0].cost + costs.CLOSE_CALL]
    distinct: dict[tuple[object, ...], Reading] = {}
    for each in sorted(near, key=lambda each: each.accuses):
        state = each.line.state
        faulty = frozenset(flag.turn for flag in state.flags)
        blamed = frozenset(flag.turn for flag in state.flags if flag.code == "out-of-turn")
        distinct.setdefault((sides_of(state.board).tobytes(), faulty, blamed), each)
    return list(distinct.values())[:3]
