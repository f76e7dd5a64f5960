"""Dependencies and keys of a dictionary-encoded table. `codes[i]` is the table's column i."""

from collections.abc import Callable

import numpy as np

from fcasite._core import bits
from fcasite._core.arrays import Bits, Counts, Indices
from fcasite._core.budget import Budget
from fcasite._core.determinants import ApproximateDeterminantSearch, DeterminantSearch
from fcasite._core.dominance import OrderDeterminantSearch
from fcasite._core.relation import EncodedRelation
from fcasite._core.threads import ResultT, map_in_threads

_SETS_PER_BATCH = 1000


def mine_dependencies(codes: Indices, max_size: int, budget: Budget) -> tuple[Bits, Indices, Bits]:
    """Return the determinants and dependents of the minimal dependencies, and difference sets.

    Unless `max_size` truncates the search, the difference sets refute every invalid dependency.
    """
    relation = EncodedRelation.from_codes(codes).add_partitions(budget)

    def search_column(column: int, other_columns: Bits, shared_budget: Budget) -> tuple[Bits, Bits]:
        search = DeterminantSearch(relation, relation.by_column[column], max_size, shared_budget)
        determinants = search.enumerate_sets(other_columns)
        return determinants, search.get_difference_sets()[:, : len(other_columns)]

    results = _map_columns(search_column, codes, budget)
    differences = np.vstack([bits.make_empty(0, len(codes)), *(edges for _, edges in results)])
    return *_stack_results([sets for sets, _ in results]), differences


def mine_approximate_dependencies(
    codes: Indices, max_exceptions: int, max_size: int, budget: Budget
) -> tuple[Bits, Indices, Indices]:
    """Return the minimal dependencies that hold after removing at most `max_exceptions` rows.

    The result is the determinants, the dependents and the number of rows to remove for each.
    """
    relation = EncodedRelation.from_codes(codes)

    def search_column(
        column: int, other_columns: Bits, shared_budget: Budget
    ) -> tuple[Bits, Indices]:
        target = relation.by_column[column]
        search = ApproximateDeterminantSearch(
            relation, target, max_size, shared_budget, max_exceptions
        )
        return search.enumerate_sets(other_columns), search.get_exception_counts()

    results = _map_columns(search_column, codes, budget)
    exceptions = np.concatenate([np.zeros(0, np.int32), *(counts for _, counts in results)])
    return *_stack_results([sets for sets, _ in results]), exceptions


def mine_order_dependencies(
    ranks: Indices, targets: Indices, max_size: int, budget: Budget
) -> tuple[Bits, Indices]:
    """Return the minimal sets of other columns in whose `ranks` each target is non-decreasing."""
    ranks = np.ascontiguousarray(ranks)

    def search_column(column: int, other_columns: Bits, shared_budget: Budget) -> Bits:
        search = OrderDeterminantSearch(ranks, targets[column], max_size, shared_budget)
        return search.enumerate_sets(other_columns)

    return _stack_results(_map_columns(search_column, ranks, budget))


def mine_keys(codes: Indices, max_size: int, budget: Budget) -> Bits:
    """Return the minimal keys of at most `max_size` columns."""
    relation = EncodedRelation.from_codes(codes)
    if len(relation.weights) < codes.shape[1]:
        return bits.make_empty(0, len(codes))
    all_columns = bits.make_full(len(codes))[0]
    return relation.create_key_search(max_size, budget).enumerate_sets(all_columns)


def count_agreeing_rows(codes: Indices, sets: Bits, budget: Budget) -> Counts:
    """Return for each column set the number of rows that agree with another row on all of it."""
    column_count = len(codes)
    # Columns with many values come first, so that the partitions shrink fastest.
    order = np.argsort(-codes.max(axis=1, initial=0), kind="stable")
    ranked_sets = bits.renumber_members(
        np.ascontiguousarray(sets), np.argsort(order).astype(np.int32), column_count
    )
    # Sorting by the reversed bits makes sets with a common prefix adjacent.
    reversed_sets = bits.renumber_members(
        ranked_sets, np.arange(column_count, dtype=np.int32)[::-1].copy(), column_count
    )
    set_order = np.lexsort(reversed_sets.T)
    relation = EncodedRelation.from_codes(codes[order]).add_partitions(budget)
    counts = np.empty(len(sets), np.int64)
    # A duplicated row always agrees with another, so only the unique rows need a search.
    is_unique = (relation.weights == 1).astype(np.int32)
    batches = np.array_split(set_order, 1 + len(set_order) // _SETS_PER_BATCH)

    def count_batch(batch_index: int, shared_budget: Budget) -> None:
        search = relation.create_key_search(column_count, shared_budget)
        counts[batches[batch_index]] = search.sum_undetermined_weights(
            *bits.to_lists(ranked_sets[batches[batch_index]]), is_unique
        )

    map_in_threads(count_batch, len(batches), codes.size, budget)
    counts += codes.shape[1] - is_unique.sum()
    return counts


def encode_row_classes(codes: Indices) -> Indices:
    """Return a dense code for each row, which is equal for rows that agree in all columns."""
    combined_codes, code_limit = np.zeros(codes.shape[1], np.int64), 1
    for column in codes:
        value_count = int(column.max(initial=0)) + 1
        if code_limit * value_count >= 2**63:
            combined_codes = np.unique(combined_codes, return_inverse=True)[1]
            code_limit = len(combined_codes)
        combined_codes, code_limit = combined_codes * value_count + column, code_limit * value_count
    return np.unique(combined_codes, return_inverse=True)[1].astype(np.int32)


def _map_columns(
    search_column: Callable[[int, Bits, Budget], ResultT], codes: Indices, budget: Budget
) -> list[ResultT]:
    """Call `search_column(column, other_columns, budget)` for each column, in threads."""
    other_columns = bits.pack_flags(~np.eye(len(codes), dtype=np.bool_))
    return map_in_threads(
        lambda column, shared_budget: search_column(column, other_columns[column], shared_budget),
        len(codes),
        codes.size,
        budget,
    )


def _stack_results(results: list[Bits]) -> tuple[Bits, Indices]:
    """Concatenate the columns' sets, and return them with the column index of each."""
    dependents = np.repeat(np.arange(len(results), dtype=np.int32), [len(sets) for sets in results])
    return np.vstack([bits.make_empty(0, len(results)), *results]), dependents
