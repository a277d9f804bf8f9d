"""Gives the tic-tac-toe player in game.py a board in each way that people write one."""

import game as player

READ = [
    "X../.O./..X",
    "x . .\r\n. o .\r\n. . x\r\n",
    "\n    X..\n    .O.\n    ..X\n    ",
    "X   O   X",
    "X,,,,O,,,,X",
    "X| | \n |O| \n | |X",
    "100020001",
    ["X  ", " O ", "  X"],
    ["x", None, "", " ", "o", 0, ".", "-", "X"],
    [[1.0, 0.0, 0.0], [0.0, 2.0, 0.0], [0.0, 0.0, 1.0]],
    [[[1, 0, 0]], [[0, 2, 0]], [[0, 0, 1]]],
]
REFUSED = ["X./..O./..X", [[1, 0], [0, 0, 2, 0], [0, 0, 1]], "X../.0./..X", [1, -1] + [0] * 7, 5]

for board in READ + REFUSED:
    game = player.Game()
    try:
        game.set(board)
    except ValueError:
        assert board in REFUSED and not game.marks("x"), board
    else:
        assert board in READ and (game.marks("x"), game.marks("o")) == (["a1", "c3"], ["b2"]), board
