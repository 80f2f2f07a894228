"""Figures as plain dicts, shared by the lessons, Evaluate and the report."""
