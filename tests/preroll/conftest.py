import pytest

from odd_solver.placement import kernel


@pytest.fixture(autouse=True)
def needs_the_kernel():
    if not kernel.is_available():
        pytest.skip("the kernel was not built")
