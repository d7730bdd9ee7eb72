"""A seeded taste of the fuzzer's check, which runs without atheris."""

import random

from fuzz.readers import check, seeds


def test_damaged_files_give_a_graph_or_an_input_error():
    chance = random.Random(1)
    samples = list(seeds())
    for _ in range(3000):
        data = bytearray(chance.choice(samples))
        for _ in range(chance.randint(1, 3)):
            at, donor = chance.randint(1, len(data)), chance.choice(samples)
            start = chance.randint(1, len(donor))
            data[at : at + chance.randint(0, 8)] = donor[start : start + chance.randint(0, 8)]
        check(bytes(data))
