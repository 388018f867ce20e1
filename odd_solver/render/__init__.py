"""Text and SVG."""
