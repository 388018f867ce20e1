"""The chance of winning a whole boss fight."""
