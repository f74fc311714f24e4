"""The analyzers that propose candidates for a word."""
