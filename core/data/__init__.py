"""From a table to a dataset of distinct, standardised molecules."""
