from tests.cli.running import run_fixture  # noqa: F401
