"""Start-up loads only what it needs."""

import subprocess
import sys

import pytest

from tui import late


def test_every_late_name_can_be_imported():
    assert all(getattr(late, name) is not None for name in late._MODULES)


@pytest.mark.parametrize(
    ("arguments", "unloaded"),
    [
        (["--help"], {"textual", "engine.machine"}),
        (["run", "ford-of-cinders", "-"], {"textual", "jinja2"}),
        (
            ["simulate", "ford-of-cinders", "--runs", "1"],
            {"textual", "jinja2", "pydantic", "engine.expedition.run"},
        ),
    ],
)
def test_a_subcommand_leaves_the_screens_unloaded(arguments, unloaded):
    program = (
        "import atexit, sys; from tui.launch import main\n"
        "atexit.register(lambda: print(*sys.modules, file=sys.stderr)); main()"
    )
    done = subprocess.run(
        [sys.executable, "-c", program, *arguments], input="", capture_output=True, text=True
    )
    loaded = set(done.stderr.split())
    assert done.returncode == 0 and "typer" in loaded and not loaded & unloaded
