% An arrow is ordinary if no bidirected path joins its ends. This is false.
premise(X, Y) :- directed(X, Y), not c_component(X, Y).
conclusion(X, Y) :- ordinary(directed(X, Y)).
