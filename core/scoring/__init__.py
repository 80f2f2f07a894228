"""Metrics, their uncertainty, and comparisons between models."""
