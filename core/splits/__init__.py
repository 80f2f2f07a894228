"""Ways of holding molecules out."""
