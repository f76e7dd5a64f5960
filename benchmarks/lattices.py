"""Generators of seeded lattices of the types that users draw."""

import numpy as np

from fcasite import Context

MIN_CONCEPTS, MAX_CONCEPTS = 8, 65


def generate_random_lattice(rng):
    shape = rng.integers(5, 17), rng.integers(4, 10)
    return Context(rng.random(shape) < rng.uniform(0.25, 0.55)).lattice()


def generate_scaled_context(rng, row_count: int, column_count: int) -> Context:
    """Nominal and ordinal columns of two to four values, correlated by one latent variable."""
    latent, scales = rng.normal(size=row_count), []
    for _ in range(column_count):
        observations = rng.uniform(-1.5, 1.5) * latent + rng.normal(size=row_count)
        cuts = np.quantile(observations, np.sort(rng.uniform(0.15, 0.85, rng.integers(1, 4))))
        values, steps = np.searchsorted(cuts, observations)[:, None], np.arange(len(cuts) + 1)
        scales.append(values == steps if rng.random() < 0.5 else values >= steps[1:])
    return Context(np.hstack(scales))


def generate_scaled_lattice(rng):
    return generate_scaled_context(rng, rng.integers(8, 40), rng.integers(2, 5)).lattice()


def generate_iceberg(rng):
    return generate_scaled_context(rng, 300, rng.integers(4, 9)).lattice(rng.uniform(0.15, 0.45))


GENERATORS = {
    "random contexts": generate_random_lattice,
    "scaled tables": generate_scaled_lattice,
    "icebergs": generate_iceberg,
}


def generate_lattices(generator_name: str, count: int, seed: int):
    """Yield `count` lattices with MIN_CONCEPTS to MAX_CONCEPTS concepts."""
    rng = np.random.default_rng(seed)
    while count:
        if MIN_CONCEPTS <= len(lattice := GENERATORS[generator_name](rng)) <= MAX_CONCEPTS:
            count -= 1
            yield lattice
