"""ringvp from Python: its commands as functions, and a chip that a script drives step by step.

A keyword that a function does not name is an option of its command, such as `seed=2`,
`max_cycles=10**6`, `strict=True` or `region=["sign", "verify"]`.
"""

from ringvp._chip import Chip
from ringvp._commands import Capture, analyze, capture, compare, leakage, run, study
from ringvp._program import Error

__all__ = ["Capture", "Chip", "Error", "analyze", "capture", "compare", "leakage", "run", "study"]
