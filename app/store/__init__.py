"""What is kept on disk: records, files, cached results and saved studies."""
