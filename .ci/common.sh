# shellcheck shell=bash
# shellcheck disable=SC2034 # The stages use the variables.
# What the stages share. Each sources this file, and then stands in the top folder of the clone.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."
repo=$PWD

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# Here a kernel that does not compile is a failure, and not a reason to build without it.
export ODD_SOLVER_REQUIRE_KERNEL=1

# Runs a command, and shows its output only if it fails.
quietly() {
    "$@" >"$scratch/output.log" 2>&1 || { cat "$scratch/output.log"; exit 1; }
}

# Puts the environment of the development tools, .venv or $VENV, on the PATH.
enter_venv() {
    local venv=${VENV:-.venv}
    [ -x "$venv/bin/python" ] || "${PYTHON:-python3}" -m venv "$venv"
    tools=$(cd "$venv/bin" && pwd)
    PATH="$tools:$PATH"
}

# uv makes the other environments, and fetches the tools that only one stage needs.
require_uv() {
    enter_venv
    [ -x "$tools/uv" ] || pip install --quiet uv
    export UV_PYTHON_DOWNLOADS=never UV_NO_PROGRESS=1
}

# Prints the name of a client of conda-forge, or fails if there is none.
find_conda() {
    type -P micromamba || type -P mamba || type -P conda
}

# Installs packages from conda-forge in a new folder: install_from_conda FOLDER [OPTION...] PACKAGE...
install_from_conda() {
    local client
    client=$(find_conda) || { echo "error: to install ${*: -1}, put micromamba, mamba or conda on the PATH" >&2; exit 1; }
    quietly "$client" create --yes --override-channels --channel conda-forge --prefix "$@"
}

# Lets the builds of sources under this folder share their object files, if ccache is installed. It finds them again
# only if the paths between the sources and the build are the same each time.
share_builds_under() {
    export SKBUILD_CMAKE_DEFINE=ODD_SOLVER_STRICT=ON
    if command -v ccache >/dev/null; then
        export CMAKE_CXX_COMPILER_LAUNCHER=ccache CCACHE_BASEDIR=$1 SKBUILD_BUILD_DIR=build/kernel
    fi
}

# Prints the lowest version that pyproject.toml allows of each library, as a constraint.
list_lowest_versions() {
    python - <<'PYTHON'
import tomllib

with open("pyproject.toml", "rb") as file:
    settings = tomllib.load(file)
project, extras = settings["project"], settings["project"]["optional-dependencies"]
for_users = [line for name in extras.keys() - {"dev", "docs", "fit", "test"} for line in extras[name]]
for line in [*settings["build-system"]["requires"], *project["dependencies"], *for_users]:
    assert ">=" in line.partition(";")[0], f"{line} has no lower bound"
    print(line.replace(">=", "==", 1))
PYTHON
}

# Builds the sdist, and from it a wheel, in a folder: build_wheel FOLDER [OPTION OF UV...]
build_wheel() {
    share_builds_under "$scratch"
    UV_CACHE_DIR=$scratch/uv quietly uv build --out-dir "$@"
}

# Sets $wheel to a wheel that the oldest build tools have made. Stages that are given the same $DIST build it once.
require_wheel() {
    local dist=${DIST:-$scratch/dist}
    if ! compgen -G "$dist/*.whl" >/dev/null; then
        list_lowest_versions >"$scratch/build-constraints.txt"
        build_wheel "$dist" --python "$tools/python" --build-constraints "$scratch/build-constraints.txt"
    fi
    wheel=$(echo "$dist"/*.whl)
}

# Checks that a command finds the best plan of a known roll on this engine: solves_on ENGINE COMMAND...
solves_on() {
    "${@:2}" solve "S5 S3 S2 S1 A4 A2 M4" goblin --open-doors 2 --skill crushing-blow --time-limit 600 --json | python -c "
import json, sys
reply = json.load(sys.stdin)
assert (reply['cost'], reply['proved'], reply['engine']) == (1, True, '$1'), reply"
}

# Runs the core of the tests in an environment. They run on a copy, where the sources cannot hide what is installed.
run_core_tests() {
    mkdir "$scratch/copy"
    cp -r pyproject.toml benchmarks docs examples tests "$scratch/copy"
    cd "$scratch/copy"
    solves_on search "$1/bin/odd-solver"
    "$1/bin/python" -m pytest --quiet @tests/core.txt "${@:2}"
}
