"""Exact values and perfect moves for line games.

>>> import oxo
>>> oxo.load("tic-tac-toe").probe("b2 b1").outcome
'win'
"""

from ._answers import Answer, Batch, Value
from ._oxo import Error
from ._source import Source, compile, load

__all__ = ["Answer", "Batch", "Error", "Source", "Value", "compile", "load"]
