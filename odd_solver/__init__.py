"""Perfect dice play for One Deck Dungeon."""

__version__ = "0.1.0"
