import re
import sys

import pytest

from formats.samples import ODD_NAMES, SAMPLES, STUDY
from truncata import Graph, parse, read, write
from truncata.cli.convert import print_file

TEXT = SAMPLES["dagitty"]


@pytest.mark.parametrize(
    "name", ["dagitty", "dot", "gv", "graphml", "gml", "tetrad", "csv", "json"]
)
def test_the_extension_or_to_picks_the_format(cli, tmp_path, name):
    path = tmp_path / f"study.{name}"
    assert cli("convert", "-", "-o", path, stdin=TEXT).exit_code == 0
    assert read(path, format=name) == STUDY
    assert cli("convert", path, "--to", name).stdout == path.read_text(encoding="utf-8")


def test_projection(cli):
    result = cli("convert", "-", "--latent", "h", "--project", stdin="p -> h -> {q r}")
    assert result.stdout == "dag {\np -> q\np -> r\nq <-> r\n}\n"


def test_a_refusal_leaves_the_old_file(cli, tmp_path):
    path = tmp_path / "old.tetrad"
    path.write_text("old")
    result = cli("convert", "-", "-o", path, stdin='"a;b" -> c')
    assert (result.exit_code, path.read_text()) == (2, "old")
    assert "cannot hold the name 'a;b'" in result.stderr


@pytest.mark.parametrize(
    ("options", "message"),
    [(["-o", "x.png"], "These do: .txt"), (["--to", "bnlearn"], "It writes")],
)
def test_formats_that_are_not_written(cli, options, message):
    result = cli("convert", "-", *options, stdin=TEXT)
    assert result.exit_code == 2
    assert message in result.stderr


def test_facts_are_of_the_projection(cli):
    result = cli("facts", "-", stdin="u [latent]; a <- u -> b")
    assert parse(result.stdout) == Graph(bidirected=["ab"])


def test_a_terminal_gets_no_control_characters(capsys, monkeypatch):
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    print_file("\x1b[31m\n")
    assert capsys.readouterr().out == "\\x1b[31m\n"


@pytest.mark.parametrize("name", [*ODD_NAMES, "[bold]", "\x1b[31m", "\\input{x}", "$&#^~"])
def test_an_odd_name_stays_text_in_an_audit(cli, name):
    graph = Graph(directed=[("X", "W"), ("W", name), (name, "Y"), ("X", "Y")], bidirected=["WY"])
    terminal, document, latex = (
        cli("audit", "-", *options, stdin=write(graph, "json")).stdout
        for options in ([], ["--json"], ["--latex"])
    )
    assert repr(name)[1:-1] in terminal or name in terminal
    assert "\x1b" not in terminal + latex
    assert parse(document) == graph
    unescaped = re.sub(r"\\[%#{}]", "", latex.partition(r"\begin{document}")[2])
    assert unescaped.count("{") == unescaped.count("}") > 0
    assert not re.search(r"[%#]|\\input", unescaped)
