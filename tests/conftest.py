"""Property tests are seeded and quick. `pytest --hypothesis-profile=long` runs them on many fresh random examples."""

import signal

from hypothesis import HealthCheck, settings

from tests.support.command_line import run_fixture  # noqa: F401

# A shell starts a background job with Ctrl-C ignored, and the tests that send it would then wait for ever.
signal.signal(signal.SIGINT, signal.default_int_handler)

# The one health check that is off depends on the machine's load, and so would make the tests flaky.
settings.register_profile("long", deadline=None, max_examples=5000, suppress_health_check=[HealthCheck.too_slow])
settings.register_profile("seeded", settings.get_profile("long"), derandomize=True, database=None, max_examples=60)
settings.load_profile("seeded")
