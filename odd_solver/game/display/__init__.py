"""The table of a game as text, and as data for frontends."""
