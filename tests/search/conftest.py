import pytest


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    """Where a command keeps its private journal."""
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    return tmp_path / "cache" / "truncata"


@pytest.fixture
def saved(tmp_path):
    """Write a claim to a file, and give the path."""

    def save(text, name="claim.lp"):
        path = tmp_path / name
        path.write_bytes(text if isinstance(text, bytes) else text.encode())
        return path

    return save
