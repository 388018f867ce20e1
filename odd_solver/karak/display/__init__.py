"""A game of Karak as text and pictures."""
