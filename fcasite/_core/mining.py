"""Mines the concepts and cover edges of packed rows, by combining the Close-by-One kernels."""

from functools import partial
from itertools import accumulate, pairwise
from math import comb, fsum

import numpy as np

from fcasite._core import bits, close_by_one, paths
from fcasite._core.arrays import Bits, Counts, Indices
from fcasite._core.budget import Budget
from fcasite._core.covers import NeighbourFinder, reverse_edges
from fcasite._core.ranking import rank_attributes, to_ranked_lists, to_ranked_rows
from fcasite._core.threads import choose_thread_count, run_in_threads
from fcasite._core.transitions import TransitionTable
from fcasite._core.trees import ConceptTree, ExtentTree, IntentTree

_ATTRIBUTES_PER_THREAD = 8
_CONCEPTS_PER_RANGE = 2048
_WIDE_ASPECT_RATIO = 1.7
"""The attributes per object from which mining the transpose is faster, as measured on random and
scaled tables.
"""


def mine_concept_tree(
    rows: Bits, supports: Counts, min_support: int, budget: Budget
) -> ConceptTree:
    """Return the frequent concepts, the top first. `supports` has each attribute's support."""
    if not _is_wide(rows, supports, min_support):
        return _mine_intent_tree(rows, supports, min_support, budget, keep_moves=False)[0]
    transposed_tree, _ = _mine_intent_tree(
        *_transpose_frequent(rows, supports, min_support), 0, budget, keep_moves=False
    )
    return _build_extent_tree(transposed_tree, rows, min_support)


def mine_concept_lattice(
    rows: Bits, supports: Counts, min_support: int, budget: Budget
) -> tuple[ConceptTree, Indices]:
    """Return the concepts of `mine_concept_tree` and their (upper, lower) cover edges."""
    if not _is_wide(rows, supports, min_support):
        return _mine_lattice(rows, supports, min_support, budget)
    transposed_tree, edges = _mine_lattice(
        *_transpose_frequent(rows, supports, min_support), 0, budget
    )
    tree = _build_extent_tree(transposed_tree, rows, min_support)
    new_indices = np.full(len(transposed_tree.supports), -1, np.int32)
    new_indices[tree.nodes] = np.arange(len(tree.nodes))
    return tree, reverse_edges(edges, new_indices)


def _is_wide(rows: Bits, supports: Counts, min_support: int) -> bool:
    """Return whether mining the transpose is faster, as it has far fewer extensions to try."""
    object_count = len(rows)
    searched_supports = supports[(max(min_support, 1) <= supports) & (supports < object_count)]
    if len(searched_supports) <= object_count:
        return False
    # The transpose cannot prune infrequent concepts, so they must be fewer than attribute pairs.
    infrequent_counts = accumulate(comb(object_count, support) for support in range(min_support))
    if any(count > len(searched_supports) ** 2 // 16 for count in infrequent_counts):
        return False
    effective_attributes = _compute_effective_count(searched_supports)
    effective_objects = _compute_effective_count(bits.count_members(rows))
    return effective_attributes > _WIDE_ASPECT_RATIO * effective_objects


def _compute_effective_count(sizes: Counts) -> float:
    """Return the number of sets, discounting small ones, which take part in few concepts."""
    squares = np.square(sizes, dtype=float).tolist()
    # The sums are exact, as the order of the concepts must not depend on the CPU.
    return fsum(squares) ** 2 / fsum(square * square for square in squares)


def _transpose_frequent(rows: Bits, supports: Counts, min_support: int) -> tuple[Bits, Counts]:
    """Return the frequent columns and their supports. Omitting full ones puts the top last."""
    is_searched = (min_support <= supports) & (supports < len(rows))
    columns = bits.transpose_sets(rows, len(supports))[is_searched]
    return columns, bits.count_frequencies(columns, len(rows))


def _build_extent_tree(transposed_tree: IntentTree, rows: Bits, min_support: int) -> ExtentTree:
    supports = paths.compute_intent_sizes(transposed_tree.parents, transposed_tree.starts)
    nodes = np.flatnonzero(supports >= min_support)[::-1]
    return ExtentTree(transposed_tree, nodes, supports[nodes], rows)


def _mine_lattice(
    rows: Bits, supports: Counts, min_support: int, budget: Budget
) -> tuple[IntentTree, Indices]:
    tree, moves = _mine_intent_tree(rows, supports, min_support, budget, keep_moves=True)
    transitions = TransitionTable(moves, tree.starts, tree.added_attributes, budget)
    del moves
    return tree, _find_cover_edges(transitions, len(tree.parents), budget)


def _find_cover_edges(transitions: TransitionTable, concept_count: int, budget: Budget) -> Indices:
    searched_count = len(transitions)
    bottom = searched_count if searched_count < concept_count else -1
    ranges = list(pairwise([*range(0, searched_count, _CONCEPTS_PER_RANGE), searched_count]))
    pending_ranges, edge_counts = enumerate(ranges), np.zeros(len(ranges), np.int64)

    def find_neighbours(_: int, shared_budget: Budget) -> tuple[NeighbourFinder, list[int]]:
        finder, range_indices = NeighbourFinder(transitions, bottom, shared_budget), []
        for range_index, (start, stop) in pending_ranges:
            edge_counts[range_index] = finder.find_neighbours(start, stop)
            range_indices.append(range_index)
        return finder, range_indices

    def write_edges(thread_index: int, _: Budget) -> None:
        finder, range_indices = finders[thread_index]
        for range_index in range_indices:
            finder.write_edges(*ranges[range_index], edge_slices[range_index])

    finders = run_in_threads(find_neighbours, choose_thread_count(len(ranges) // 2), budget)
    edges = np.empty((edge_counts.sum(), 2), np.int32)
    edge_slices = np.split(edges, edge_counts.cumsum())
    run_in_threads(write_edges, len(finders), budget)
    return edges


def _mine_intent_tree(
    rows: Bits, supports: Counts, min_support: int, budget: Budget, *, keep_moves: bool
) -> tuple[IntentTree, Indices]:
    support_threshold = min(max(min_support, 1), len(rows) + 1)
    is_constant = supports == len(rows)
    is_searched = (supports >= support_threshold) & ~is_constant
    order, ranks = rank_attributes(np.where(is_searched, supports, -1))
    attribute_count = int(is_searched.sum())
    ranked_supports = supports[order[:attribute_count]]
    # Lists are faster than bit sets once a row has few attributes per word.
    is_sparse = attribute_count > 128 and 16 * ranked_supports.sum() < len(rows) * attribute_count
    table = (
        to_ranked_lists(rows, ranks, ranked_supports)
        if is_sparse
        else to_ranked_rows(rows, ranks, attribute_count)
    )
    search = close_by_one.ConceptSearch(table, attribute_count, support_threshold, keep_moves)
    miners = run_in_threads(
        partial(close_by_one.BranchMiner, search),
        choose_thread_count(attribute_count // _ATTRIBUTES_PER_THREAD),
        budget,
    )
    has_empty_bottom = min_support == 0 and not _has_full_row(rows, supports)
    bottom = ranks[~is_constant] if has_empty_bottom else ranks[:0]
    arrays = close_by_one.gather_tree(search, miners, len(rows), ranks[is_constant], bottom)
    tree = IntentTree(*arrays, order)
    return tree, close_by_one.gather_moves(search, miners) if keep_moves else ranks[:0]


def _has_full_row(rows: Bits, supports: Counts) -> bool:
    """Return whether some object has every attribute, testing only those with the rarest."""
    if not len(supports):
        return True
    word_index, bit_index = divmod(int(supports.argmin()), 64)
    candidate_rows = rows[(rows[:, word_index] & np.uint64(1 << bit_index)) != 0]
    return bool((bits.count_members(candidate_rows) == len(supports)).any())
