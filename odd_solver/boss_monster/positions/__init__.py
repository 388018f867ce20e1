"""Positions as someone at the table would write them down: by card names, and with only what she can see."""
