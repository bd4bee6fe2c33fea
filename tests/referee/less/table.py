"""A judge, in front of a table whose evidence is made up. It takes the simulator's words."""

import chess

from referee.events import Repaired, Start, Turn
from referee.evidence import CONTENTS, BoardEvidence, Card, PileEvidence, Visit
from referee.judge import placement_of
from referee.less_chess.judge import LessJudge
from referee.log.turn_text import write_turn


class Table:
    def __init__(self, fen=None, tags=None, on_offer=None, can_ask=True, **setup):
        self.judge = LessJudge(
            Start("less-chess", fen, tags=tags or {}, setup=setup),
            on_offer=on_offer,
            can_ask=can_ask,
        )
        self.board = (on_offer or self.judge.view().state.board).copy()
        self.now, self.alarms, self.told = 0.0, set(), set()
        self._pile, self._tops = 0, {}
        self.visits = None
        self.looks = {}
        """How some squares look from now on, whatever stands there."""
        self.look(chess.SQUARES)

    def play(self, script):
        """`a+b` happen between two looks. `N@e2=B` puts down a knight that looks like a bishop.

        With `=B?` it seems so, but not beyond doubt.
        """
        for word in script.split():
            if word in ("white", "black"):
                self._pile = int(word == "black")
            elif word.startswith("turn:"):
                card = Card("", word[-1])
                self.pile(card, 0.7 if self._tops.get(self._pile) == card else 0.97)
            elif word == "renew":
                self.pile(None, 0.0)
            elif word[0].isdigit():
                self.wait(float(word[:-1]))
            elif word != "hurry":
                acts, _, disguise = word.partition("=")
                touched = [square for act in acts.split("+") for square in self._act(act)]
                seen = {disguise[:1]: 0.97 if "?" in disguise else 0.99999}
                self.look(touched, {touched[-1]: seen} if disguise else {})
        return self

    def play_unseen(self, script, *, restarted=False):
        """A judge that is restarted has the record, and finds the cards lying there."""
        before, tops, began = self.board.copy(), dict(self._tops), self.now
        for word in script.split():
            if word in ("white", "black"):
                self._pile = int(word == "black")
            elif word.startswith("turn:") or word == "renew":
                self._tops[self._pile] = None if word == "renew" else Card("", word[-1])
            elif word != "hurry" and not word[0].isdigit():
                self._act(word)
        self.wait(20)
        if restarted:
            record = self.view.record
            self.judge = LessJudge(record.start)
            self.judge.adopt(record)
            self.judge.look_afresh()
            self.judge.piles.lean(1.5)
            for pile, card in self._tops.items():
                if card:
                    self.judge.see_pile(pile, PileEvidence({card: 1}, 0.25), self.now)
        else:
            self.judge.was_blind(began, self.now)
            for pile, card in self._tops.items():
                if card != tops.get(pile):
                    seen = PileEvidence({card: 1}, 0.97) if card else PileEvidence()
                    self.judge.see_pile(pile, seen, self.now)
        changed = [at for at in chess.SQUARES if self.board.piece_at(at) != before.piece_at(at)]
        if restarted or changed:
            self.look(chess.SQUARES if restarted else changed)
        return self

    def pile(self, card, landed):
        self._tops[self._pile] = card
        self.judge.see_pile(self._pile, PileEvidence({card: 1} if card else {}, landed), self.now)
        self.wait(1)

    def look(self, touched, looks=None, hidden=(), stirred=None, faint=()):
        contents, looks = [], self.looks | (looks or {})
        for square, letter in enumerate(placement_of(self.board)):
            chances = {} if square in hidden else looks.get(square, {letter: 0.999})
            rest = (1 - sum(chances.values())) / (len(CONTENTS) - len(chances))
            contents.append(tuple(chances.get(each, rest) for each in CONTENTS))
        changed = tuple((stirred or {}).get(at, float(at in touched)) for at in chess.SQUARES)
        visits = None if self.visits is None else tuple(self.visits)
        self.visits = None if visits is None else []
        self.judge.see_board(BoardEvidence(tuple(contents), changed, faint, visits), self.now)
        self.wait(1)

    def reach(self, *squares):
        """A hand comes over these squares. Set `visits` to a list to have hands watched for."""
        self.visits.append(Visit(self.now, self.now + 0.4, frozenset(squares)))
        self.wait(0.5)
        return self

    def wait(self, seconds):
        for _ in range(round(2 * seconds)):
            self.now += 0.5
            self.judge.tick(self.now)
            self.alarms |= {(flag.turn, flag.code) for flag in self.view.shown_flags}
            labels = (
                [each.label for each in self.view.question.choices] if self.view.question else []
            )
            assert len(set(labels)) == len(labels), labels
            self.told |= {each.message for each in (*self.view.notices, self.view.question) if each}

    def answer(self, label):
        question = self.view.question
        self.judge.answer(question, next(c for c in question.choices if c.label == label))

    @property
    def view(self):
        return self.judge.view()

    @property
    def turns(self):
        steps = self.view.record.steps()
        return " ".join(write_turn(before, e) for before, e, _ in steps if isinstance(e, Turn))

    @property
    def flags(self):
        return [(flag.turn, flag.code) for flag in self.view.shown_flags]

    @property
    def repaired(self):
        return [e.codes for e in self.view.record.events if isinstance(e, Repaired)]

    def _act(self, word):
        target = chess.parse_square(word[-2:])
        if word[0] in "-~":
            self.board.set_piece_at(target, self.board.piece_at(target) if word[0] == "~" else None)
        elif "@" in word:
            self.board.set_piece_at(target, chess.Piece.from_symbol(word[0]))
        else:
            origin = chess.parse_square(word[:2])
            self.board.set_piece_at(target, self.board.remove_piece_at(origin))
            return [origin, target]
        return [target]
