"""Grades an agent on OpenSpiel's tic-tac-toe: how often does its move keep the outcome?"""

import random

import oxo
import pyspiel

agent = random.Random(0).choice  # yours goes here: from the legal moves to one of them
game, truth = pyspiel.load_game("tic_tac_toe"), oxo.load("tic-tac-toe")
kept = []
for _ in range(500):
    state = game.new_initial_state()
    while not state.is_terminal():
        answer = truth.probe(" ".join(map(str, state.history())) or "start", numbers=0)
        action = agent(state.legal_actions())
        kept.append(answer.values[truth.moves[action]].outcome == answer.outcome)
        state.apply_action(action)
print(f"{sum(kept) / len(kept):.0%} of {len(kept)} moves keep the outcome")
