"""Figures and reusable pieces of page."""
