"""What no one game owns: errors, input, the interface of a game, seeds, saves and the simulation runner."""
