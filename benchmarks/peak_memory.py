"""The most memory that a process has held, on any system."""

import sys


def measure_peak_mb() -> float:
    """Measure this process's peak so far, in units of 2**20 bytes."""
    if sys.platform == "win32":
        import psutil

        return psutil.Process().memory_info().peak_wset / 2**20
    import resource

    # macOS counts in bytes, and other systems in units of 1,024.
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
