"""Odds, choices and boss fights as text and pictures."""
