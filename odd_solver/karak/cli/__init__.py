"""The `odd-solver karak` commands."""
