import sys
from pathlib import Path

import pytest

# The study's simulators serve these tests too.
sys.path.append(str(Path(__file__).parents[2] / "benchmarks"))


@pytest.fixture
def wisconsin(examples):
    return examples / "wisconsin.txt", examples / "wisconsin.csv"
