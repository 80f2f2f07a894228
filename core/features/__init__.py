"""Numbers that describe molecules, and the similarity between them."""
