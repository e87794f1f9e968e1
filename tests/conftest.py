"""What all tests share: an isolated data folder, the corpora, a microphone and the command line."""

import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings
from support import PROGRAM, Running, require

from research.virtual_microphone import VirtualMicrophone

for name in ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS"):
    os.environ.setdefault(name, "1")

# A shell starts background jobs deaf to Ctrl-C, which the programs under test would inherit.
signal.signal(signal.SIGINT, signal.default_int_handler)

settings.register_profile(
    "quick",
    max_examples=25,
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=[HealthCheck.too_slow, HealthCheck.function_scoped_fixture],
)
settings.load_profile("quick")


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    """An empty data folder for each test, so that none touches the user's profiles."""
    folder = tmp_path_factory.mktemp("home") / "vowelscope"
    monkeypatch.setenv("VOWELSCOPE_HOME", str(folder))
    return folder


@pytest.fixture(scope="session")
def corpora():
    """The folder that holds `hillenbrand`, `polish` and the other corpora."""
    data = Path(os.environ.get("VOWELSCOPE_DATA", Path(__file__).resolve().parents[2] / "shared"))
    require((data / "corpora").is_dir(), "the corpora: set VOWELSCOPE_DATA to the folder that holds them")
    return data / "corpora"


@pytest.fixture
def virtual_microphone():
    require(VirtualMicrophone.available(), "PulseAudio, for a virtual microphone")
    with VirtualMicrophone() as microphone:
        yield microphone


@pytest.fixture
def cli(tmp_path):
    """`cli("replay", path)` runs the program to its end, in the test's own folder."""

    def run(*arguments, env=None, input="", cwd=tmp_path, timeout=300):
        result = subprocess.run(
            [*PROGRAM, *map(str, arguments)],
            env=env,
            input=input,
            cwd=cwd,
            timeout=timeout,
            capture_output=True,
            encoding="utf-8",
        )
        print(result.stderr, file=sys.stderr)
        assert "Traceback" not in result.stderr
        return result

    return run


@pytest.fixture
def start_cli(tmp_path):
    """`start_cli("listen", env=...)` gives the `Running` program, which is ended with the test."""
    started = []

    def start(*arguments, env=None, cwd=tmp_path):
        started.append(Running([*PROGRAM, *map(str, arguments)], env=env, cwd=cwd))
        return started[-1]

    yield start
    for each in started:
        each.close()
