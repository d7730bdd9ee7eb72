"""Testing edges on a table of data. numpy, scipy and polars are loaded when a test is run."""

from truncata.data.questions import prune, test_edges, test_missing

__all__ = ["prune", "test_edges", "test_missing"]
