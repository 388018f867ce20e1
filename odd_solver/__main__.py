"""`python -m odd_solver` is `odd-solver`."""

from odd_solver.cli import main

if __name__ == "__main__":
    main()
