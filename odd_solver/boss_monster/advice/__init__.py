"""What to play: exact answers on what is in view, and estimates that sample what is not."""
