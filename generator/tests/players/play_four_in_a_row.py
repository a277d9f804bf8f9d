"""Loses a long game to the Serial sketch on a simulated Uno, which must answer as game.py does.

The arguments are the simulator and the sketch's image.
"""

import re
import subprocess
import sys

import game as player

game, typed, answers = player.Game(), [], []
while game.status is None:
    moves = answers if game.turn == "x" else typed
    moves.append(game.choose(100))
    game.play(moves[-1])

text = "".join(move[0] + "\n" for move in typed)
printed = subprocess.check_output(sys.argv[1:], input=text, text=True)
assert re.findall(r"I play (\S+)", printed) == answers and "I win." in printed, printed
print("the sketch won by", *answers)
