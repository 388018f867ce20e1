import pytest

from odd_solver.placement import kernel


@pytest.fixture(autouse=True)
def needs_the_kernel(request):
    if not kernel.is_available() and request.path.stem not in ("test_feats", "test_hands", "test_intervals"):
        pytest.skip("the kernel was not built")
