import subprocess
import sys

import pytest

from truncata.solver import LP_ROOT, Session, encoding_files, solve
from truncata.solver.session import EncodingError


def test_a_misspelt_predicate_is_an_error():
    with pytest.raises(EncodingError, match="dirceted"):
        solve("quick", "node(0..1). every_edge. directed(A, B) :- dirceted(A, B).")


def test_terms_come_back_as_python_values():
    (answer,) = Session([], "p(1, f(-2, last)). q.").answers()
    assert answer == {"p": [(1, ("f", -2, "last"))], "q": [()]}


def test_a_file_in_the_working_directory_is_never_loaded(tmp_path, monkeypatch):
    (tmp_path / "asp").mkdir()
    (tmp_path / "asp" / "graph.lp").write_text(":- #true.")
    monkeypatch.chdir(tmp_path)
    assert solve("separated", "node(0..1). start(0). goal(1).") == {"separated": [()]}


def test_the_base_part_alone_says_that_it_is_no_answer():
    command = [sys.executable, "-m", "clingo", *encoding_files("quick")]
    assert "needs_schedule" in subprocess.run(command, capture_output=True, text=True).stdout


@pytest.mark.external
def test_stock_clingo_finds_the_dormant_edge(cli, examples):
    facts = cli("facts", examples / "verma.txt").stdout + "every_edge."
    files = [*encoding_files("audit"), LP_ROOT / "encodings" / "schedule.lp"]
    command = ["clingo", "-", *files]
    run = subprocess.run(command, input=facts, capture_output=True, text=True, check=False)
    assert "dormant(directed(0,3))" in run.stdout.split()
    assert "needs_schedule" not in run.stdout


@pytest.mark.parametrize(
    "file", [*LP_ROOT.glob("asp/*.lp"), *LP_ROOT.glob("encodings/*.lp")], ids=lambda path: path.name
)
def test_each_program_states_its_inputs_and_outputs(file):
    header = file.read_text().partition("\n\n")[0]
    assert "% In:" in header
    assert "% Out:" in header
