import numpy as np
import pytest

from fcasite.errors import InputError
from fcasite.fca import operations
from fcasite.fca.context import Context


@pytest.mark.parametrize("shape", [(0, 0), (3, 5), (70, 64), (65, 130)])
def test_context_operations_match_matrix_operations(shape):
    first_matrix, second_matrix = np.random.default_rng(1).random((2, *shape)) < 0.4
    first, second = Context(first_matrix), Context(second_matrix)
    assert np.array_equal(operations.transpose(first).matrix, first_matrix.T)
    assert np.array_equal(operations.complement(first).matrix, ~first_matrix)
    assert np.array_equal(
        operations.apposition(first, second).matrix, np.hstack([first_matrix, second_matrix])
    )
    assert np.array_equal(
        operations.subposition(first, second).matrix, np.vstack([first_matrix, second_matrix])
    )
    part = operations.subcontext(first, first.objects[::-2], first.attributes[::-3])
    assert np.array_equal(part.matrix, first_matrix[::-2, ::-3])


def test_apposition_with_different_objects_raises():
    with pytest.raises(InputError, match='the object "a"'):
        operations.apposition(Context([[1]], ["a"]), Context([[1]], ["b"]))


def test_order_context_of_crown_completes_to_seven_concepts():
    crown = operations.order_context([(low, high) for low in "ab" for high in "cd"])
    assert len(crown.lattice()) == 7


def test_order_context_computes_transitive_closure():
    primes = [p for p in range(2, 100) if all(p % q for q in range(2, p))]
    order = operations.order_context(
        (n, n * p) for n in range(1, 100) for p in primes if n * p < 100
    )
    numbers = list(map(int, order.objects))
    assert order.matrix.tolist() == [[b % a == 0 for b in numbers] for a in numbers]
