"""Opens or makes a source, and asks it."""

from __future__ import annotations

import json
import os
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any, Literal

from ._answers import Answer, Batch, Value
from ._oxo import Engine, Error

# NumPy is imported where it is used, so that the command starts quickly.
if TYPE_CHECKING:
    from numpy.typing import ArrayLike, NDArray

Numbers = int | Sequence[int] | None
Marks = str | Sequence[str | int] | None
Layout = Literal["rows", "rows-up", "columns", "columns-up"]


def load(source: str | os.PathLike[str]) -> Source:
    """Opens a table file, or makes a live solver for a game's name, "M,N,K" or a game file."""
    return Source(Engine(os.fspath(source)))


def compile(
    game: str | os.PathLike[str],
    kind: Literal["values", "moves"] = "values",
    *,
    scope: Literal["any", "x", "o", "both"] = "any",
    guarantee: Literal["perfect", "outcome", "punish"] = "perfect",
    max_bytes: int | None = None,
    compress: bool = False,
    out: str | os.PathLike[str] | None = None,
) -> Source:
    """Makes a table as `oxo compile` does: in memory, or in the file `out`."""
    path = None if out is None else os.fspath(out)
    words = [kind, scope, guarantee]
    return Source(Engine.compile(os.fspath(game), words, compress, max_bytes, path))


class Source:
    """A table or a live solver, from `load` or `compile`. Threads may share it."""

    game: str
    columns: int
    rows: int
    moves: list[str]
    """Each move's name, by its number in the default layout: `row * columns + column`."""
    has_values: bool

    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self.game, self.columns, self.rows, self.moves, self.has_values = engine.describe()

    def __repr__(self) -> str:
        return f"<oxo.Source for {self.game!r}>"

    @property
    def table(self) -> bytes | None:
        """The table's file. A live solver has none."""
        return self._engine.table()

    def probe(
        self,
        position: str = "start",
        *,
        numbers: Numbers = None,
        marks: Marks = None,
        layout: Layout = "rows",
        field: int | str | None = None,
        outcome_only: bool = False,
        time: float | None = None,
        line: bool = False,
    ) -> Answer:
        """Looks one position up. The keywords are the flags of `oxo probe`."""
        flags = [_flag(value) for value in (numbers, marks, layout, field)]
        keys = json.loads(self._engine.probe(position, flags, outcome_only, time, line))
        if "values" in keys:
            keys["values"] = {move: Value(**value) for move, value in keys["values"].items()}
        return Answer(**keys)

    def sample(self, count: int, *, seed: int = 0, ply: int | None = None) -> list[str]:
        """The positions that `oxo sample` draws."""
        if min(count, seed, ply or 0) < 0:
            raise Error("count, seed and ply can't be negative")
        return self._engine.sample(count, seed, ply)

    def batch(
        self,
        positions: Iterable[str],
        *,
        numbers: Numbers = None,
        marks: Marks = None,
        layout: Layout = "rows",
        field: int | str | None = None,
    ) -> Batch:
        """Looks up positions that are written as for `probe`, such as the lines of an open file.

        With `field`, a header row and blank lines get no row of the batch.
        """
        if isinstance(positions, str):
            raise Error("a batch is a list of positions; `probe` takes a single one")
        texts = [text for text in positions if field is None or text.strip()]
        flags = [_flag(value) for value in (numbers, marks, layout, field)]
        return self._batch(self._engine.batch_of_texts(texts, flags))

    def batch_moves(self, moves: ArrayLike, *, layout: Layout = "rows") -> Batch:
        """Looks up games: a row of moves' numbers each, with -1 after the last."""
        array = _integers(moves, "moves")
        if array.ndim != 2:
            raise Error(f"moves has the shape {array.shape}, and needs (positions, plies)")
        return self._batch(self._engine.batch_of_moves(array, layout))

    def batch_boards(
        self, boards: ArrayLike, turn: ArrayLike = 0, *, layout: Layout = "rows"
    ) -> Batch:
        """Looks up boards, with 1 for X, -1 for O and 0 for an empty cell or a hole.

        Where marks vanish, X's are 1, 2, 3 and O's -1, -2, -3, from the newest. `turn` is 1 or -1
        for the side to move, or 0 if the marks tell: one number, or one for each board.
        """
        import numpy as np

        if not np.isin(turn, (1, 0, -1)).all():
            raise Error("turn must be 1 for X, -1 for O, or 0 if the marks tell")
        array, turns = _integers(boards, "boards"), _integers(turn, "turn")
        width, squares = self._engine.width(layout), self.rows * self.columns
        shape = (squares // width, width)
        if array.shape[1:] not in (shape, (squares,)):
            needed = f"(positions, {shape[0]}, {shape[1]})"
            raise Error(f"boards has the shape {array.shape}, and needs {needed}")
        if turns.shape not in ((1,), array.shape[:1]):
            raise Error(f"turn has the shape {turns.shape}, for {len(array)} boards")
        turns = turns if len(turns) == len(array) else turns.repeat(len(array))
        return self._batch(self._engine.batch_of_boards(array.reshape(-1, squares), turns, layout))

    def _batch(self, arrays: dict[str, NDArray[Any]]) -> Batch:
        for name in ("legal", "best", "move_outcome", "move_plies"):
            arrays[name] = arrays[name].reshape(-1, len(self.moves))
        return Batch(**arrays) if self.has_values else Batch(arrays["move"], arrays["legal"])


def _flag(value: object) -> str | None:
    if isinstance(value, Sequence) and not isinstance(value, str):
        return ",".join(map(str, value))
    return None if value is None else str(value)


def _integers(items: ArrayLike, name: str) -> NDArray[Any]:
    import numpy as np

    try:
        given = np.asarray(items)
        with np.errstate(invalid="ignore"):
            array = np.ascontiguousarray(given, dtype=np.int16)
    except (TypeError, ValueError) as cause:
        raise Error(f"{name} must be an array of whole numbers, in rows of one length") from cause
    if (array != given).any():
        raise Error(f"{name} must hold small whole numbers")
    return array
