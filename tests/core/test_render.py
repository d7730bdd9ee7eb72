import subprocess

import pytest

from truncata import Graph, explain, write
from truncata.expression import Definition, Probability, Product, Sum, Where
from truncata.render.latex import Latex, escape
from truncata.render.plain import printable
from truncata.render.text import Text

ODD_NAMES = [
    ["a_b%", "[bold]", "收入", r"\end{document}"],
    ["x^2 & $y", "#1 ~ {", "\x1b[31mred", "α--β é"],
    ["*", "a, b", '<script>"', "=1+1\tx"],
]


def verma(x, w, z, y):
    return Graph((), [(x, w), (w, z), (z, y), (x, y)], [(w, y)])


def test_the_verma_constraint_reads_as_in_the_paper(examples):
    expression = explain(examples / "verma.txt", "X -> Y").witness.expression
    assert Text("WXYZ").lines(expression) == ["Σ_w P(y | z, w, x) P(w | x)"]
    latex = r"\sum_{w} P(y \mid z, w, x)\,\allowbreak P(w \mid x)"
    assert Latex("WXYZ").lines(expression) == [latex]


def test_names_keep_their_case_where_lower_case_would_mislead():
    term = Probability(("X",), ("x",))
    assert Text(["X", "x"]).lines(term) == ["P(X | x)"]
    assert Text(["X", "Age"]).lines(Probability(("X",))) == ["P(X)"]


def test_a_sum_that_hides_a_variable_primes_it_and_is_closed_off():
    inner = Sum(("A",), Probability(("B", "A")))
    assert Text("AB").lines(Product((inner, Probability(("A",)), inner))) == [
        "P(a) [Σ_a′ P(b, a′)] Σ_a′ P(b, a′)"
    ]


def test_definitions_follow_the_formula():
    term = Probability(("A",), (), "k1")
    formula = Where(term, (Definition(term, Sum(("B",), Probability(("A", "B")))),))
    assert Text("AB").lines(formula) == ["k1(a)", "where k1(a) = Σ_b P(a, b)"]


def test_a_name_with_punctuation_is_quoted_in_formulas():
    assert Text(["a, b"]).lines(Probability(("a, b",))) == ['P("a, b")']


def test_escaping():
    assert printable("a\x1b[2J\u202e") == r"a\x1b[2J\u202e"
    assert escape(r"50% \x_λ 收") == r"50\% \textbackslash{}x\_\ensuremath{\lambda} \glyph{6536}"


@pytest.mark.parametrize("names", ODD_NAMES)
@pytest.mark.parametrize("command", ["audit", "structure"])
def test_odd_names_stay_text_in_the_terminal(cli, names, command):
    graph = verma(*names)
    output = cli(command, "-", stdin=write(graph, "json")).stdout
    assert "\x1b" not in output
    assert all(printable(name) in output for name in names)


@pytest.mark.external
@pytest.mark.parametrize("names", [*ODD_NAMES, ["X", "W1", "Z", "Y"]])
def test_latex_compiles(cli, tmp_path, names):
    x, _, z, y = names
    graph = write(verma(*names).with_edge(verma(z, x, y, "extra").edges[-1]), "json")
    plain = write(verma(*names), "json")
    for stdin, *arguments in (
        (graph, "audit", "-"),
        (graph, "constraints", "-"),
        (plain, "audit", "-"),
        (plain, "explain", "-", f"{x} -> {y}", "--trace", "--shortest"),
        (plain, "identify", "-", "--outcome", y, "--do", z),
    ):
        compile_latex(cli(*arguments, "--latex", stdin=stdin).stdout, tmp_path)


@pytest.mark.external
@pytest.mark.corpus
@pytest.mark.parametrize("name", ["hidden/andes.txt", "paper/fig4_nested.txt"])
def test_latex_of_published_graphs_compiles(cli, corpus, tmp_path, name):
    compile_latex(cli("audit", corpus / name, "--latex").stdout, tmp_path)


def compile_latex(source, folder):
    (folder / "result.tex").write_text(source)
    command = ["pdflatex", "-interaction=nonstopmode", "-halt-on-error", "result.tex"]
    run = subprocess.run(command, cwd=folder, capture_output=True, errors="replace", check=False)
    assert run.returncode == 0, run.stdout[-1500:]
