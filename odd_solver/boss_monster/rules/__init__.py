"""The rules of the base game. A `Table` is immutable, so each function that changes one returns a new table."""
