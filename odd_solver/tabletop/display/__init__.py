"""Text and SVG building blocks that know no game."""
