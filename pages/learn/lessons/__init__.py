"""A Python file and a Markdown file for each lesson."""
