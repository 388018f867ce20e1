import pytest

from odd_solver.placement import kernel
from tests.cli.running import run_fixture  # noqa: F401


@pytest.fixture(autouse=True)
def needs_the_kernel():
    if not kernel.available():
        pytest.skip("the kernel was not built")
