import json
import signal
import subprocess
import sys
from pathlib import Path

import pytest

import truncata
from truncata.cli import COMMANDS
from truncata.families import sparse

VERMA = "X -> W -> Z -> Y; W <-> Y; X -> Y"
TRUNCATA = [sys.executable, "-m", "truncata"]


def test_an_audit_has_a_summary_a_table_a_legend_and_both_formulas(cli):
    lines = [line.strip() for line in cli("audit", "-", stdin=VERMA).stdout.splitlines()]
    assert lines[0] == "5 edges among 4 measured nodes: 4 ordinary, 1 dormant."
    assert " ".join(lines[3].split()) == "X -> Y dormant X ⊥ Y | Z after truncating Z"
    assert "ordinary: tested by conditioning; dormant: tested after truncation" in lines
    assert "where q1(x, y, z) = Σ_w P*(z) / P(z | w) · P(w, x, y, z)" in lines
    assert lines[-1] == "Σ_w P(y | z, w, x) P(w | x)"


def test_a_big_audit_leads_with_what_is_not_ordinary(cli):
    graph = VERMA + "\n" + " -> ".join(f"n{number}" for number in range(400))
    output = cli("audit", "-", stdin=graph).stdout
    assert "X -> Y" in output
    assert "n1 -> n2" not in output
    assert "Not listed: 403 ordinary edges" in output
    everything = cli("audit", "-", "--all", stdin=graph).stdout
    assert everything.index("X -> Y") < everything.index("n1 -> n2")


def test_a_filter_picks_rows_and_a_latent_is_named(cli):
    graph = "X -> W -> Z -> Y; U -> {W Y}; X -> Y"
    output = cli("audit", "-", "--latent", "U", "--verdict", "ordinary", stdin=graph).stdout
    assert "(through latent {U})" in output
    assert "X -> Y" not in output


@pytest.mark.parametrize(
    ("arguments", "function", "options"),
    [
        (["audit"], "audit", []),
        (["audit", "--quick"], "audit", [True]),
        (["explain", "X -> Y", "--shortest"], "explain", ["X -> Y", True]),
        (["sets", "X -> Y"], "separating_sets", ["X -> Y"]),
        (["structure"], "structure", []),
        (["separated", "X", "Z", "--given", "W"], "separated", ["X", "Z", ["W"]]),
        (["constraints"], "constraints", []),
        (["identify", "--outcome", "Y", "--do", "Z"], "identify", ["Y", "Z"]),
    ],
)
def test_json_is_what_python_gets(cli, arguments, function, options):
    result = cli(arguments[0], "-", *arguments[1:], "--json", stdin=VERMA)
    assert result.exit_code == 0
    assert json.loads(result.stdout) == getattr(truncata, function)(VERMA, *options).to_dict()


@pytest.mark.parametrize(
    ("arguments", "stdin", "message"),
    [
        (["audit", "-"], "A -> B\nB -> -> C", "ine 2"),
        (["audit", "-"], "A -> B -> A", "cycle"),
        (["audit", "-"], "A -> A", "self-loop"),
        (["audit", "-"], "", "empty"),
        (["audit", "no-such-file.txt"], "", "no-such-file.txt"),
        (["audit", "-", "--latent", "smoke"], "smoking -> cancer", "Did you mean 'smoking'?"),
        (["audit", "-", "--quick", "--verdict", "indirect"], VERMA, "can be indirect"),
        (["audit", "-", "--json", "--latex"], VERMA, "Choose one"),
        (["explain", "-", "X -> Q"], VERMA, "no node 'Q'"),
    ],
)
def test_bad_input_gets_one_message_and_status_2(cli, arguments, stdin, message):
    result = cli(*arguments, stdin=stdin)
    assert (result.exit_code, result.stdout) == (2, "")
    assert message in result.stderr


@pytest.mark.parametrize("arguments", [["audit"], ["constraints"], ["sets", "X -> Y"]])
def test_a_time_limit_gives_status_3(cli, arguments):
    assert cli(arguments[0], "-", *arguments[1:], "--time-limit", 1e-9, stdin=VERMA).exit_code == 3


@pytest.mark.parametrize("command", COMMANDS)
def test_every_command_has_help(cli, command):
    result = cli(command, "--help")
    assert result.exit_code == 0
    assert len(result.stdout.splitlines()) > 5


def test_every_public_name_can_be_imported():
    assert all(callable(getattr(truncata, name)) for name in truncata.__all__)


@pytest.fixture
def endless(tmp_path):
    """A command that has printed one line and would go on for ever."""
    graph = sparse(80, 60, 0, seed=1)
    (tmp_path / "graph.txt").write_text(truncata.write(graph))
    command = [*TRUNCATA, "sets", tmp_path / "graph.txt", str(graph.edges[0])]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.readline()
        yield process
        process.kill()


@pytest.mark.skipif(sys.platform == "win32", reason="POSIX signals")
def test_ctrl_c_ends_it_quietly(endless):
    endless.send_signal(signal.SIGINT)
    assert (endless.wait(timeout=60), endless.stderr.read()) == (-signal.SIGINT, b"")


@pytest.mark.skipif(sys.platform == "win32", reason="POSIX signals")
def test_a_closed_pipe_ends_it_quietly(endless):
    endless.stdout.close()
    assert (endless.wait(timeout=60), endless.stderr.read()) == (-signal.SIGPIPE, b"")


@pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full")
def test_a_full_disk_is_reported(examples):
    with Path("/dev/full").open("w") as full:
        command = [*TRUNCATA, "audit", examples / "verma.txt", "--json"]
        run = subprocess.run(command, stdout=full, stderr=subprocess.PIPE, text=True)
    assert (run.returncode, run.stderr.count("\n")) == (2, 1)
    assert "No space left" in run.stderr


def test_a_count_that_time_cuts_short_says_so(cli):
    graph = sparse(80, 60, 0, seed=1)
    options = [graph.edges[0], "--count", "--json", "--time-limit", 0.2]
    run = cli("sets", "-", *options, stdin=truncata.write(graph))
    assert (run.exit_code, json.loads(run.stdout)["complete"]) == (3, False)


def test_an_audit_imports_nothing_heavy(examples):
    command = [sys.executable, "-X", "importtime", *TRUNCATA[1:], "audit", examples / "verma.txt"]
    log = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    imported = {line.split("|")[-1].strip() for line in log.splitlines()}
    assert "clingo" in imported
    assert not imported & {"networkx", "numpy", "jinja2", "scipy", "polars"}
