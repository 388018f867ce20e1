"""The rules of the base game. Each function takes a `Table` and returns a new one."""
