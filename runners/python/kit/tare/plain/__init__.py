"""The tool loop with no framework, which the baseline and the template run."""

from tare.plain.loop import PlainLoop

__all__ = ["PlainLoop"]
