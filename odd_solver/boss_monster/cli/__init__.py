"""The `odd-solver boss-monster` commands."""
