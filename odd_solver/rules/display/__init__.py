"""Cards, dice and positions as text and pictures."""
