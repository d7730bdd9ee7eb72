import json

import pytest


@pytest.fixture
def checked(cli):
    """Run `truncata check` on a document."""
    return lambda document, *options: cli("check", "-", *options, stdin=json.dumps(document))


@pytest.fixture
def refused(checked):
    """Assert exit status 1, and that the output holds each of the phrases."""

    def run(document, *phrases, exact=False):
        outcome = checked(document, *["--exact"] * exact)
        assert outcome.exit_code == 1, outcome.output
        for phrase in phrases:
            assert phrase in outcome.stdout

    return run
