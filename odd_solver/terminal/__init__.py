"""What the commands of all three games share: options, the console and the game loop."""
