"""A module per URL: layout and thin callbacks."""
