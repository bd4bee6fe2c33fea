"""Seeded games with some faults in them, shown to a judge through a noisy camera.

Run as a module for the figures in docs/judge.md.
"""

import difflib
import random
import sys
from collections import Counter

from datasets.simulator.players import Players
from referee.events import Start, Turn
from referee.evidence import Observation, PileEvidence
from referee.games import new_game
from referee.judge import Judge, placement_of
from tests.referee.judge.camera import CLEAN, HARSH, TYPICAL, Camera

FIRST_MEASURED_SEED = 100  # The costs were adjusted on lower ones.


def observed_game(game, seed, noise, length):
    """The true turns, the true last state, and the observations."""
    players, camera, draw = Players(seed), Camera(noise, seed), random.Random(seed)
    top = players.deck.pop() if game == "uno-chess" else None
    state = new_game(Start(game, first_card=top))
    seen = [(camera.board(placement_of(state.board)), top and camera.pile(top))]
    turns = []
    while len(turns) < length and not state.ending and state.board.kings.bit_count() == 2:
        turn = players.turn(state)
        state = state.apply(turn)
        turns.append(turn)
        for card in filter(None, (turn.card, *turn.discards)):
            seen.append((None, camera.pile(card, twin=card == top)))
            top = card
        if turn.move or turn.undo:
            board = camera.board(placement_of(state.board))
            if turn.card and draw.random() < 0.2:
                seen[-1] = (board, seen[-1][1])
            else:
                seen.append((board, None))
        if draw.random() < 0.1:
            squared = top and PileEvidence({top: 0.98}, landed=0.1)
            seen.append((camera.board(placement_of(state.board)), squared))
    return turns, state, [Observation(6.0 * i, *parts) for i, parts in enumerate(seen)]


def judged(game, observations):
    """The last view, and the question that was left open on each turn that had one."""
    judge, asked = Judge(Start(game), listening=False), {}
    for observation in observations:
        judge.observe(observation)
        judge.tick(observation.time + 3)
        if question := judge.view().question:
            asked[question.turn - 1] = question
    judge.finish()
    return judge.view(), asked


def score(game, seed, noise, length=40):
    turns, truth, observations = observed_game(game, seed, noise, length)
    view, asked = judged(game, observations)
    read = [event for event in view.record.events if isinstance(event, Turn)]
    # Turns are paired by what they did, so that one lost turn does not spoil all later ones.
    actions = ([(t.move, t.undo, len(t.discards)) for t in side] for side in (turns, read))
    blocks = difflib.SequenceMatcher(None, *actions, autojunk=False).get_matching_blocks()
    pairs = {b + i: a + i for a, b, size in blocks for i in range(size)}
    faulty = {flag.turn - 1 for flag in truth.flags if flag.code != "missed-uno"}
    accused = [pairs.get(turn - 1) for turn in {flag.turn for flag in view.state.flags}]
    found = sum(turn in faulty for turn in accused)
    return Counter(
        turns=len(turns),
        actions_right=len(pairs),
        turns_right=sum(read[ours] == turns[theirs] for ours, theirs in pairs.items()),
        asked=len(asked),
        asked_and_right=sum(read[ours] == turns[pairs[ours]] for ours in asked if ours in pairs),
        truth_offered=sum(
            any(choice.turn == turns[pairs[ours]] for choice in question.choices)
            for ours, question in asked.items()
            if ours in pairs
        ),
        faults=len(faulty),
        faults_found=found,
        false_accusations=len(accused) - found,
    )


def total(game, seeds, noise, length=40):
    return sum((score(game, seed, noise, length) for seed in seeds), Counter())


if __name__ == "__main__":
    games = int(sys.argv[1]) if len(sys.argv) > 1 else 20
    for game in ("uno-chess", "chess"):
        for name, noise in (("clean", CLEAN), ("typical", TYPICAL), ("harsh", HARSH)):
            print(
                game,
                name,
                dict(total(game, range(FIRST_MEASURED_SEED, FIRST_MEASURED_SEED + games), noise)),
                flush=True,
            )
