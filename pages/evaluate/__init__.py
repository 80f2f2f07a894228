"""`/evaluate`: steps 1 (Data) and 2 (Question)."""

from pages.evaluate.address import evaluate_href
from pages.evaluate.page import register

__all__ = ["evaluate_href", "register"]
