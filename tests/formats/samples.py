"""One diagram, typed by hand in each format. The fuzzer starts from these too."""

from truncata import Graph

ODD_NAMES = [
    *["a b", 'say "hi"', "it's", "back\\slash", "end\\", "not", "收入", "<script>", "=1+1"],
    *["[bold]x", "a_b%", "left\tright", "from", "to", "NA", "node", "0", "1", "n0", "# x", "@x"],
    *["'=x", "-", "a&b", "{", "Smoking", "smoking", "dag", "o", "a -> b", "%1", "\\N"],
]
STUDY = Graph(
    nodes=["Lone"],
    directed=[("U", "Diät"), ("U", "Y"), ("X", "Diät"), ("Diät", "Y")],
    bidirected=[("X", "Y")],
    latents=["U"],
)


def yed(nodes, edges):
    labelled = "".join(
        f'<node id="n{i}"><data key="d6"><y:ShapeNode><y:NodeLabel>{label}</y:NodeLabel>'
        "</y:ShapeNode></data></node>\n"
        for i, label in enumerate(nodes)
    )
    drawn = "".join(
        f'<edge source="n{a}" target="n{b}"><data key="d9"><y:ArcEdge>'
        f'<y:Arrows source="{tail}" target="{head}"/></y:ArcEdge></data></edge>\n'
        for a, tail, head, b in edges
    )
    return (
        '<graphml xmlns="http://graphml.graphdrawing.org/xmlns" '
        'xmlns:y="http://www.yworks.com/xml/graphml">\n'
        f'<graph edgedefault="directed">\n{labelled}{drawn}</graph></graphml>'
    )


SAMPLES = {
    "dagitty": "Lone\nU [latent]\nU -> {Diät Y}\nX -> Diät -> Y\nX <-> Y\n",
    "dagitty-legacy": """\
U U @0,0
X E @1,0
Di%C3%A4t 1 @2,0
Y O @3,0
Lone 1 @4,0

U Di%C3%A4t @1,1 Y
X Di%C3%A4t Y
Di%C3%A4t Y
Y X
""",
    "dot": """\
// A study
digraph study {
  rankdir=LR; Lone
  { node [observed="no"] U }
  U -> {Diät, Y:n}
  Diät -> X [dir=back]; Diät -> Y
  edge [dir=both]
  X -> Y
}
""",
    "gml": """\
Creator "igraph version 1.0"
Version 1
graph
[
  directed 1
  node [ id 0 name "U" observed "no" ] node [ id 1 label "Di&#228;t" ]
  node [ id "X" ] node [ id 3 label "Y" ] node [ id 4 label "Lone" ]
  edge [ source 0 target 1 ] edge [ source 0 target 3 ] edge [ source 0 target 3 ]
  edge [ source "X" target 1 ] edge [ source 1 target 3 ]
  edge [ source "X" target 3 graphics [ sourceArrow "standard" targetArrow "standard" ] ]
]
""",
    "graphml": """\
<?xml version="1.0" encoding="UTF-8"?>
<graphml xmlns="http://graphml.graphdrawing.org/xmlns">
<key id="o" for="node" attr.name="observed"><default>yes</default></key>
<key id="d" for="edge" attr.name="description"/>
<graph edgedefault="directed">
<node id="U"><data key="o">no</data></node>
<node id="X"/><node id="Diät"/><node id="Y"/><node id="Lone"/>
<edge source="U" target="Diät"/><edge source="U" target="Y"/>
<edge source="X" target="Diät"/><edge source="Diät" target="Y"/>
<edge source="X" target="Y"><data key="d">U</data></edge>
<edge source="Y" target="X"><data key="d"><![CDATA[U]]></data></edge>
</graph></graphml>
""",
    "tetrad": """\
Graph Nodes:
(U);X;Diät;Y;Lone

Graph Edges:
1. U --> Diät dd nl
2. Y <-- U
3. X --> Diät [X --> Diät]:0.9;[no edge]:0.1
4. Diät --> Y
5. X <-> Y

Graph Attributes:
Score: -12.5
""",
    "causalfusion": """\
<NODES>
U "unknown cause" latent 0,-10
X  10,20
Diät
Y basic
Lone

<EDGES>
U -> Diät
U -> Y
X -> Diät 0
Diät -> Y
X -- Y -0.7

<TASK>
treatment: X
""",
    "csv": """\
from,to,kind,note
U,Diät,directed,
U,Y,,"a guess, only"
X,Diät,->,
Y,Diät,<-,
X,Y,bidirected,
U,,latent,
Lone,,,
""",
    "json": """\
{"nodes": ["U", "X", "Diät", "Y", "Lone"], "latents": ["U"], "bidirected": [["Y", "X"]],
 "directed": [["U", "Diät"], ["U", "Y"], ["X", "Diät"], ["Diät", "Y"]]}
""",
    "facts": """\
% A study
node(1..2; "Lone"). name(1, "X"). name(2, "Y"). name(u, "U"). latent(u).
directed(u, "Diät"; u, 2). %* directed(2, 1). *%
directed(1, "Diät"). directed("Diät", 2). bidirected(2, 1).
""",
}
