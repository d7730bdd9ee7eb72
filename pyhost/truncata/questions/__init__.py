"""One question a module: a graph goes in, clingo answers, a result object comes out."""
