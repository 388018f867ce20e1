"""`doctor`, `hello` and the first use say what an installation lacks, and how to get it."""

import json
import sys
from importlib.metadata import PathDistribution

import pytest

from odd_solver.cli import doctor, installer
from odd_solver.placement.kernel import calls
from odd_solver.tabletop.extras import EXTRAS
from odd_solver.terminal.shell import quote_argument
from tests.support.installation import KERNEL, run_command_without, run_without
from tests.support.requests import GOBLIN, ask, needs_cpsat, needs_kernel

METADATA = """Name: odd-solver
Requires-Dist: msgspec>=0.23
Requires-Dist: ortools>=9.15; python_version < "3.15"
Requires-Dist: gymnasium>=1.0; extra == "gym"
"""


def read_findings(output):
    report = json.loads(output)
    return {each["name"]: each for each in report["engines"] + report["extras"]}


@pytest.fixture
def installed(monkeypatch, tmp_path):
    """A folder that stands for both the environment and the package's metadata."""
    (tmp_path / "METADATA").write_text(METADATA)
    monkeypatch.setattr(installer, "distribution", lambda name: PathDistribution(tmp_path))
    monkeypatch.setattr(sys, "prefix", str(tmp_path))
    monkeypatch.setattr(installer, "find_spec", lambda name: (tmp_path / name).exists())
    return tmp_path


def test_doctor_and_hello_agree_on_what_works(run):
    status, out, _ = run("doctor --json")
    working, hello = {name for name, each in read_findings(out).items() if each["works"]}, ask("hello")
    assert status == 0
    assert working == {*hello["engines"], *filter(hello["extras"].get, EXTRAS)} - {"auto"}
    assert working ^ hello["missing"].keys() == {"search", "cpsat", *EXTRAS}


def test_with_nothing_optional_each_part_has_its_command():
    hidden = [KERNEL, "ortools", *(extra.modules[-1] for extra in EXTRAS.values())]
    report = run_command_without(hidden, "doctor")
    assert (report.returncode, report.stderr) == (1, "")
    assert "The engine 'search' was not built. Install " in report.stdout
    assert report.stdout.count(" is not installed. ") == 1 + len(EXTRAS)
    script = "import json; from odd_solver.service.dispatch import call; print(json.dumps(call({'op': 'hello'})))"
    hello = json.loads(run_without(hidden, script).stdout)
    assert (hello["engines"], any(hello["extras"].values())) == ([], False)
    assert "C++20 compiler" in hello["missing"]["search"]
    assert 'pip install ".[gym]"' in hello["missing"]["gym"]
    assert "solving needs the C++ kernel" in run_command_without(hidden, "solve", "S5", "goblin").stderr


@needs_kernel
def test_a_library_that_is_there_but_broken_is_named(run, monkeypatch, tmp_path):
    (tmp_path / "gymnasium.py").write_text("raise OSError('a DLL is missing')")
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.delitem(sys.modules, "gymnasium", raising=False)
    gym = read_findings(run("doctor --json").out)["gym"]
    assert gym["problem"] == "fails (OSError: a DLL is missing)"
    assert "--force-reinstall" in gym["command"]


@needs_kernel
def test_an_engine_that_answers_wrongly_does_not_count_as_working(run, monkeypatch):
    wrong = doctor.solve("S1", "goblin")
    monkeypatch.setattr(doctor, "solve", lambda *arguments, **fields: wrong)
    status, out, _ = run("doctor")
    assert status == 1
    assert f"came out as {wrong.summary}" in out


def test_a_kernel_that_does_not_load_gives_its_cause(monkeypatch):
    def fail(name):
        raise ImportError("libstdc++.so.6 is too old")

    monkeypatch.setattr(calls, "import_module", fail)
    assert calls.find_problem.__wrapped__() == "does not load (libstdc++.so.6 is too old)"


def test_the_version_needs_no_ortools(run, monkeypatch):
    monkeypatch.setattr("importlib.metadata.Distribution.discover", lambda **_: iter(()))
    assert "OR-Tools not installed" in run("--version").out


@pytest.mark.parametrize(
    ("mark", "start"),
    [
        ("pip", f"{quote_argument(sys.executable)} -m pip install"),
        ("uv-receipt.toml", f"uv pip install --python {quote_argument(sys.executable)}"),
        ("pipx_metadata.json", "pipx inject odd-solver"),
    ],
    ids=["pip", "uv", "pipx"],
)
def test_the_command_suits_the_installer(installed, mark, start):
    (installed / mark).touch()
    command = installer.write_install_command(installer.list_requirements("gym"))
    assert command == f"{start} {quote_argument('gymnasium>=1.0')}"
    assert installer.list_requirements() == ["msgspec>=0.23"]


def test_the_kernel_is_rebuilt_from_where_the_package_came(installed):
    def find_command(**origin):
        (installed / "direct_url.json").write_text(json.dumps(origin))
        return installer.write_rebuild_command()

    url, clone = "https://example.org/odd.git", installed / "my clone"
    assert find_command(url=url, vcs_info={"requested_revision": "v2"}).endswith(quote_argument(f"git+{url}@v2"))
    assert find_command(url=clone.as_uri(), dir_info={}).endswith(f"--no-cache-dir {quote_argument(clone)}")
    assert "--editable" in find_command(url=clone.as_uri(), dir_info={"editable": True})
    assert find_command(url=url, archive_info={}).endswith(" .")


@needs_cpsat
def test_a_build_without_the_kernel_says_so_once_at_the_first_use():
    ask_twice = f"for _ in range(2): print(odd_solver.solve(**{GOBLIN}, time_limit=None).cost)"
    done = run_without([KERNEL], f"import odd_solver\n{ask_twice}")
    assert done.stdout.split() == ["1", "1"]
    assert done.stderr.count("the C++ kernel was not built") == 1


@needs_cpsat
def test_on_the_command_line_that_is_one_line_beside_the_answer():
    done = run_command_without([KERNEL], "solve", "S5", "goblin", "--json")
    assert (done.returncode, json.loads(done.stdout)["engine"]) == (0, "cpsat")
    [line] = done.stderr.splitlines()
    assert line.startswith("note: the C++ kernel was not built")


def test_without_the_kernel_the_environment_never_fails_in_an_episode():
    pytest.importorskip("gymnasium")
    script = """
from odd_solver.game.environment import DungeonEnvV1, numbering
env = DungeonEnvV1(manual_dice=True)
info = env.reset(seed=1)[1]
env.action_space.seed(1)
while env.state.phase != "dice":
    info = env.step(env.action_space.sample(info["action_mask"]))[-1]
print(info["action_mask"][numbering.SOLVE], info["action_mask"].any())
DungeonEnvV1()
"""
    done = run_without([KERNEL], script)
    assert done.stdout.split() == ["0", "True"]
    assert "the environment needs the C++ kernel" in done.stderr.splitlines()[-1]
