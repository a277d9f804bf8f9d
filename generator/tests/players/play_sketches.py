"""Plays a game through both sketches on a simulated Uno. They must answer as game.py does.

The arguments are the simulators' folder, and the images of the Serial and the buttons sketch.
"""

import re
import subprocess
import sys

import game as player

NAMES = [f"{chr(97 + c)}{r + 1}" for r in range(player.ROWS) for c in range(player.COLUMNS)]
VERDICTS = {"x": "You win.", "o": "I win.", "draw": "A draw."}
simulators, serial_image, buttons_image = sys.argv[1:]


def simulate(simulator: str, image: str, lines: "list[str]") -> str:
    command, text = [f"{simulators}/{simulator}", image], "\n".join(lines) + "\n"
    return subprocess.run(command, input=text, text=True, capture_output=True, check=True).stdout


def lights(game: player.Game) -> str:
    return "".join(str((name in game.marks("x")) + 2 * (name in game.marks("o"))) for name in NAMES)


game, typed, answers, boards = player.Game(), [], [], []
while game.status is None and len(typed) < 20:
    # With best play the game lasts until marks move or vanish.
    typed.append(game.best())
    game.play(typed[-1])
    if game.status is None:
        answers.append(game.best())
        game.play(answers[-1])
    boards.append(lights(game))
assert game.status, typed

# Where marks fall, a column is enough: by turns its letter and its number.
falls = player.Game().moves() == NAMES[-player.COLUMNS :]
columns = [str(ord(move[0]) - 96) if turn % 2 else move[0] for turn, move in enumerate(typed)]
printed = simulate("uno_serial", serial_image, ["z9", *(columns if falls else typed)])
assert re.findall(r"I play (\S+)", printed) == answers, printed
assert printed.count("no legal move") == 1 and VERDICTS[game.status] in printed, printed

presses = [" ".join(str(NAMES.index(name)) for name in move.split("-")) + " -1" for move in typed]
size = f"{player.ROWS} {player.COLUMNS}"
shown = simulate("uno_buttons", buttons_image, [size, *presses, "0 -1"])
assert shown.split() == [*boards, lights(player.Game())], (shown, boards)
print("both sketches played", *typed)
