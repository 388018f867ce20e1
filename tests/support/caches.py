"""Forgetting what the package has worked out from its data files, for tests that change those."""

import sys


def clear_caches():
    modules = [module for name, module in sys.modules.items() if name.startswith("odd_solver.")]
    for value in [value for module in modules for value in vars(module).values()]:
        if callable(value) and hasattr(value, "cache_clear"):
            value.cache_clear()
