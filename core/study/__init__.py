"""A whole evaluation: its settings, its plan, its record and its verdict."""
