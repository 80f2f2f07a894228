"""From the bytes of a file to a table of text, and from text to numbers and dates."""
