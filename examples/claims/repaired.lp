% An arrow X -> Y is ordinary if Y's C-component holds neither X nor another child of X.
side_door(X, Y) :- directed(X, Child), Child != Y, c_component(Child, Y).

premise(X, Y) :- directed(X, Y), not c_component(X, Y), not side_door(X, Y).
conclusion(X, Y) :- ordinary(directed(X, Y)).
