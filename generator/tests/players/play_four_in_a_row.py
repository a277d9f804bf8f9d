"""Loses a game as X to the Serial sketch on a simulated Uno, which must answer as game.py does.

The arguments are the simulator and the sketch's image.
"""

import re
import subprocess
import sys

import game as player

# No position after the first move is symmetric, so the sketch's random numbers pick nothing.
game, typed, answers = player.Game(), [], []
while game.status is None:
    moves = answers if game.turn == "o" else typed
    moves.append(game.choose(100 if game.turn == "o" else 50, 0))
    game.play(moves[-1])

text = "".join(move[0] + "\n" for move in typed)
printed = subprocess.check_output(sys.argv[1:], input=text, text=True)
assert re.findall(r"I play (\S+)", printed) == answers and "I win." in printed, printed
print("the sketch won by", *answers)
