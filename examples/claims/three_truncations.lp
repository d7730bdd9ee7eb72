% An edge that no fewer than three truncations can test.
example :- truncations(3).
