"""Timings, side by side. docs/performance.md has the present figures."""
