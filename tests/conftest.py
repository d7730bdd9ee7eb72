import os
from pathlib import Path

import pytest
from click.testing import CliRunner
from hypothesis import HealthCheck, settings

from truncata.cli import main

REPOSITORY = Path(__file__).parent.parent

settings.register_profile(
    "seeded", derandomize=True, deadline=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def corpus():
    """The folder of published files, for tests marked `corpus`."""
    folder = Path(os.environ.get("TRUNCATA_CORPUS", REPOSITORY.parent / "shared" / "corpus"))
    assert folder.is_dir(), f"no corpus at {folder}; set TRUNCATA_CORPUS"
    return folder


@pytest.fixture(scope="session")
def examples():
    return REPOSITORY / "examples"


@pytest.fixture
def cli():
    """Run a command in this process. The result has exit_code, stdout and stderr."""

    def run(*arguments, stdin=None):
        words = [str(argument) for argument in arguments]
        return CliRunner().invoke(main, words, input=stdin, catch_exceptions=False)

    return run
