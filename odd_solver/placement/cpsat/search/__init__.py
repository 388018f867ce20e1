"""The `cpsat` engine: all that makes the model quick to solve, when the best plan is the only thing wanted."""
