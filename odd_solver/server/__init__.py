"""Serves JSON requests over standard streams and HTTP."""
