"""Advice on what to play: exact answers about the cards in view, and estimates that sample the hidden ones."""
