"""The command that the wheel installs."""

import signal
import subprocess
import sys
from pathlib import Path

import pytest

SCRIPT = [str(Path(sys.executable).with_name("unchoose"))]
MODULE = [sys.executable, "-m", "unchoose"]


@pytest.mark.parametrize("command", [SCRIPT, MODULE])
def test_it_answers_and_fails_as_the_command_does(command):
    def run(*arguments):
        return subprocess.run([*command, *arguments], capture_output=True, text=True)

    assert run("queens", "8", "--count").stdout == "92\n"
    assert run("queens", "eight").returncode == 2
    assert "Usage: unchoose " in run("--help").stdout
    assert f"{' '.join(command)} " in run("slurm", "20", "--shards", "2", "--dry-run").stdout


def test_ctrl_c_ends_it_by_that_signal():
    with subprocess.Popen([*SCRIPT, "queens", "20"], stdout=subprocess.PIPE, stderr=subprocess.PIPE) as child:
        child.stdout.readline()
        child.send_signal(signal.SIGINT)
        assert b"Traceback" not in child.communicate(timeout=30)[1]
        assert child.returncode == -signal.SIGINT
