"""Times a million positions of Tactic-Toe, in each form that a batch takes."""

import time

import numpy as np
import oxo

solver, table = oxo.load("tactic-toe"), oxo.compile("tactic-toe")
texts = solver.sample(1_000_000)
moves = np.full((len(texts), max(text.count(" ") for text in texts) + 1), -1, dtype=np.int16)
for row, text in zip(moves, texts, strict=True):
    played = [solver.moves.index(name) for name in text.split() if name != "start"]
    row[: len(played)] = played

for name, source in (("live solver", solver), ("table", table)):
    for ask, positions in ((source.batch, texts), (source.batch_moves, moves)):
        started = time.perf_counter()
        ask(positions)
        print(f"{name}, {ask.__name__}: {time.perf_counter() - started:.2f} s")
