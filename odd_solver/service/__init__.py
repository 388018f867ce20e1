"""JSON requests to library calls, over standard streams and HTTP."""
