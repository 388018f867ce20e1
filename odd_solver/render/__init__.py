"""The released home of the picture functions."""
