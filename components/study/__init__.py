"""A study's results as panels, a file for each tab. The site and the report show the same ones."""
