"""Seeded games beside OpenSpiel, an engine that shares no code with this one."""

import random
from collections.abc import Callable
from functools import cache
from pathlib import Path

import numpy as np
import oxo
import pyspiel
import pytest

ROOT = Path(__file__).parents[2]


def columns_of(source: oxo.Source, legal: np.ndarray) -> dict[int, int]:
    return {int(number) % source.columns: int(number) for number in np.flatnonzero(legal)}


def cells_of(_: oxo.Source, legal: np.ndarray) -> dict[int, int]:
    return {int(number): int(number) for number in np.flatnonzero(legal)}


def follow(
    theirs: str,
    source: oxo.Source,
    numbers_of: Callable[[oxo.Source, np.ndarray], dict[int, int]],
    seed: int,
) -> None:
    """Plays one game in both engines. `numbers_of` maps OpenSpiel's actions to our moves."""
    state, played, rng = pyspiel.load_game(theirs).new_initial_state(), [], random.Random(seed)
    while True:
        text = " ".join(source.moves[number] for number in played) or "start"
        # With no time, only what is evident is solved, but every legal move is listed.
        answer = source.probe(text, time=0)
        numbers = numbers_of(source, np.isin(source.moves, list(answer.values)))
        assert sorted(numbers) == state.legal_actions(), text
        if state.is_terminal():
            to_move = state.returns()[len(played) % 2]
            assert answer.outcome == {1: "win", 0: "draw", -1: "loss"}[to_move], text
            return
        action = rng.choice(state.legal_actions())
        state.apply_action(action)
        played.append(numbers[action])


@pytest.mark.parametrize(
    ("theirs", "ours", "numbers_of", "games"),
    [
        ("tic_tac_toe", "tic-tac-toe", cells_of, 300),
        ("misere(game=tic_tac_toe())", "misere", cells_of, 300),
        ("mnk(m=4,n=4,k=4)", "4,4,4", cells_of, 100),
        ("mnk(m=5,n=4,k=3)", "5,4,3", cells_of, 100),
        ("mnk(m=7,n=7,k=5)", "7,7,5", cells_of, 20),
        ("connect_four", "four-in-a-row", columns_of, 100),
    ],
)
def test_legal_moves_and_results_agree(
    theirs: str, ours: str, numbers_of: Callable, games: int
) -> None:
    source = oxo.load(ours)
    for seed in range(games):
        follow(theirs, source, numbers_of, seed)


def test_other_rules_are_told_apart() -> None:
    with pytest.raises(AssertionError):
        for seed in range(20):
            follow("tic_tac_toe", oxo.load("misere"), cells_of, seed)


def test_every_value_of_tic_tac_toe_is_that_of_minimax_on_their_states() -> None:
    states = {}

    @cache
    def value(board: str) -> int:
        """For X."""
        state = states[board]
        if state.is_terminal():
            return int(state.returns()[0])
        children = [state.child(action) for action in state.legal_actions()]
        states.update((str(child), child) for child in children)
        return (max, min)[state.current_player()](value(str(child)) for child in children)

    start = pyspiel.load_game("tic_tac_toe").new_initial_state()
    states[str(start)] = start
    assert (value(str(start)), len(states)) == (0, 5_478)
    for_mover = [value(board) * (-1) ** len(state.history()) for board, state in states.items()]
    assert oxo.load("tic-tac-toe").batch(states).outcome.tolist() == for_mover


def test_the_shipped_table_wins_their_four_in_a_row() -> None:
    table, rng = oxo.load(ROOT / "tables/four-in-a-row-x.bin"), random.Random(0)
    for _ in range(200):
        state = pyspiel.load_game("connect_four").new_initial_state()
        while not state.is_terminal():
            if state.current_player() == 0:
                text = " ".join(map(str, state.history())) or "start"
                state.apply_action(table.probe(text, numbers=0).column - 1)
            else:
                state.apply_action(rng.choice(state.legal_actions()))
        assert state.returns() == [1, -1]
