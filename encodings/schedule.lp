% Runs any encoding here under stock clingo, by grounding its stages and rounds in order.
% In:  stage(Position, Stage) from the other files; round(Round) from asp/closure.lp.
% Out: the answer sets of the encoding. Rounds are the recursion of Find-MACS (Figure 3).

#script (python)
from clingo import Function, Number

def main(control):
    control.ground([("base", [])])
    atoms = control.symbolic_atoms
    stages = sorted(atom.symbol.arguments for atom in atoms.by_signature("stage", 2))
    r = 0
    for _, stage in stages:
        control.ground([(stage.name, stage.arguments)])
        control.ground([("start", [stage, Number(r)])])
        while atoms[Function("round", [Number(r)])]:
            for part in ("ancestors", "districts", "review"):
                control.ground([(part, [Number(r)])])
            r += 1
        control.ground([("judge", [stage])])
    control.solve()
#end.
