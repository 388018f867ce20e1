"""Studies that play many whole games: a simulation, a comparison, a grid of heroes by dungeons, and a tier list."""
