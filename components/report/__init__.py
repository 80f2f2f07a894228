"""A study as one HTML file that opens offline and prints."""
