"""Simulated annealing of a small diagram on an integer grid, moving sets of nodes at once.

A *handle* is a set of nodes with a *pivot*: an edge that enters the set from above. A move shifts
the set so that the pivot gets a new vector. If the set is all nodes with some attribute, every edge
that adds this attribute changes equally, and parallelograms stay parallelograms.

Coordinates are integers, stored as floats where loops should vectorize. Two nodes should be at
least 2 apart.
"""

import numpy as np

cimport cython
from libc.math cimport sqrt
from libc.stdint cimport uint8_t, uint64_t
from libc.stdlib cimport abs
from libc.string cimport memcpy

from fcasite._core.meter cimport Meter, count_steps, create_meter, flush_steps
from fcasite._core.random cimport draw_index, draw_threshold


cdef enum:
    MAX_OFFSET = 64  # an exclusive bound on an edge's dx and dy
    COUNTER_RANGE = 8
    GRID_SIZE = 128  # the side of the toroidal grid that maps coordinates to nodes

cdef double INFEASIBLE_COST = 1e18
cdef double REMAINING_COST_FACTOR = 0.85
cdef double[COUNTER_RANGE] OCCURRENCE_COSTS = [0.6, 0.2, 0.12, 0.08, 0.05, 0.03, 0.02, 0]

# The cost of each defect. The field names are the keys of the `weights` mapping.
cdef struct CostWeights:
    double crossing
    double slope  # each distinct direction
    double vector  # each distinct direction and length
    double skew  # each diamond that is not a parallelogram
    double level  # each distinct height
    double length  # each grid step of each edge, superlinear for long edges
    double flatness
    double touch, close_pass, nearness  # a node near a non-incident edge, by increasing distance
    double label_conflict  # a non-incident edge in the space that a node's label needs
    double collision, crowding  # a node near another node, by increasing distance
    double asymmetry
    double imbalance  # each grid step that the top or bottom is off centre
    bint has_bottom
    double width  # each grid step by which the diagram is too wide or too narrow
    double max_aspect_ratio  # the maximum ratio of width to height that has no cost


cdef inline int get_vector_index(int dx, int dy) noexcept nogil:
    return dy * 2 * MAX_OFFSET + dx + MAX_OFFSET


cdef inline int get_cell_index(int x, int y) noexcept nogil:
    return (y & (GRID_SIZE - 1)) * GRID_SIZE + (x & (GRID_SIZE - 1))


cdef object _compute_directions():
    """Map the index of each vector to that of the shortest vector in its direction."""
    dy, dx = np.mgrid[:MAX_OFFSET, -MAX_OFFSET:MAX_OFFSET]
    divisor = np.maximum(np.gcd(dx, dy), 1)
    return (dy // divisor * 2 * MAX_OFFSET + dx // divisor + MAX_OFFSET).astype(np.int32).ravel()


cdef const int[::1] DIRECTION_INDICES = _compute_directions()


@cython.final
cdef class GridAnnealer:
    """A graph and the state for evaluating its positions. y increases downward."""

    cdef int node_count, edge_count, stamp
    cdef CostWeights weights
    cdef const int[:, ::1] endpoints
    cdef const int[:, ::1] diamonds  # top, bottom, and the two nodes between
    cdef const uint8_t[:, ::1] adjacent
    cdef int[:, ::1] trial, accepted, best  # each has the rows x and y
    cdef float[:, ::1] points, lines  # rows x and y; rows x, y, dx and dy
    # An entry is `stamp` plus a count. Smaller entries are stale, so none is ever cleared.
    cdef int[::1] vector_counters, slope_counters, level_counters, cell_stamps
    cdef int[::1] cell_nodes, mirror_nodes
    cdef const int[::1] label_counts  # one each for being join- and meet-irreducible
    cdef double[:, ::1] prefix_costs  # the cost before each edge's terms: rows trial and accepted
    cdef uint64_t seed
    cdef object budget
    cdef Meter meter

    def __init__(self, int node_count, edges, diamonds, weights, budget):
        self.node_count = node_count
        self.edge_count = len(edges)
        self.endpoints = edges
        self.weights = weights
        self.diamonds = diamonds
        adjacent = np.zeros((node_count + 1, node_count + 1), np.uint8)
        adjacent[edges[:, 0], edges[:, 1]] = 1
        self.adjacent = adjacent | adjacent.T
        self.trial, self.accepted, self.best = np.zeros((3, 2, node_count), np.int32)
        self.points = np.zeros((2, node_count), np.float32)
        self.lines = np.zeros((4, len(edges)), np.float32)
        self.vector_counters, self.slope_counters = np.zeros(
            (2, 2 * MAX_OFFSET * MAX_OFFSET), np.int32
        )
        self.cell_stamps, self.cell_nodes = np.zeros((2, GRID_SIZE * GRID_SIZE), np.int32)
        self.level_counters = np.zeros(GRID_SIZE, np.int32)
        self.mirror_nodes = np.zeros(node_count, np.int32)
        degrees = [np.bincount(endpoints, minlength=node_count) for endpoints in edges.T]
        self.label_counts = np.equal(degrees, 1).sum(axis=0, dtype=np.int32)
        self.prefix_costs = np.zeros((2, len(edges) + 1))
        self.budget = budget
        self.meter = create_meter(budget)

    cdef inline double count_occurrence(self, int* counter) noexcept nogil:
        """Increment `counter` and return the marginal cost, which decreases to favour reuse."""
        cdef int previous_count = max(counter[0] - self.stamp + 1, 0)
        counter[0] = self.stamp + min(previous_count, COUNTER_RANGE - 2)
        return OCCURRENCE_COSTS[previous_count]

    cdef double compute_edge_cost(self) noexcept nogil:
        """Return the cost of lengths, flatness and distinct vectors. Fills `lines`."""
        cdef const int* x = &self.trial[0, 0]
        cdef const int* y = &self.trial[1, 0]
        cdef int edge, upper, dx, dy, index
        cdef double vector_cost = 0, slope_cost = 0, length = 0, flatness = 0
        for edge in range(self.edge_count):
            upper = self.endpoints[edge, 0]
            dx, dy = x[self.endpoints[edge, 1]] - x[upper], y[self.endpoints[edge, 1]] - y[upper]
            if not 0 < dy < MAX_OFFSET or abs(dx) >= MAX_OFFSET:
                return INFEASIBLE_COST
            index = get_vector_index(dx, dy)
            vector_cost += self.count_occurrence(&self.vector_counters[index])
            slope_cost += self.count_occurrence(&self.slope_counters[DIRECTION_INDICES[index]])
            length += sqrt(dx * dx + dy * dy) + 0.07 * (dx * dx + dy * dy) + 1.5 * (dy == 1)
            if abs(dx) > dy:
                flatness += <double>((abs(dx) - dy) * (abs(dx) - dy)) / (dy * dy)
            self.lines[0, edge], self.lines[1, edge] = x[upper], y[upper]
            self.lines[2, edge], self.lines[3, edge] = dx, dy
        return (
            self.weights.vector * vector_cost + self.weights.slope * slope_cost
            + self.weights.length * length + self.weights.flatness * flatness
        )

    cdef int count_skewed_diamonds(self) noexcept nogil:
        """Return the number of diamonds that are not parallelograms."""
        cdef const int* x = &self.trial[0, 0]
        cdef const int* y = &self.trial[1, 0]
        cdef const int* corners
        cdef int diamond, count = 0
        for diamond in range(self.diamonds.shape[0]):
            corners = &self.diamonds[diamond, 0]
            count += (
                (x[corners[0]] + x[corners[1]] != x[corners[2]] + x[corners[3]])
                | (y[corners[0]] + y[corners[1]] != y[corners[2]] + y[corners[3]])
            )
        return count

    cdef double compute_shape_cost(self) noexcept nogil:
        """Return the cost of levels, aspect ratio, balance and asymmetry. Fills `points`."""
        cdef const int* x = &self.trial[0, 0]
        cdef const int* y = &self.trial[1, 0]
        cdef int node, left = x[0], right = x[0], top = 0, bottom = 0
        cdef double level_cost = 0
        for node in range(self.node_count):
            left, right = min(left, x[node]), max(right, x[node])
            top = node if y[node] < y[top] else top
            bottom = node if y[node] > y[bottom] else bottom
            level_cost += self.count_occurrence(&self.level_counters[y[node] & (GRID_SIZE - 1)])
            self.cell_stamps[get_cell_index(x[node], y[node])] = self.stamp
            self.cell_nodes[get_cell_index(x[node], y[node])] = node
            self.points[0, node], self.points[1, node] = x[node], y[node]
        cdef int width = right - left, height = y[bottom] - y[top]
        cdef double imbalance = abs(2 * x[top] - left - right)
        imbalance += self.weights.has_bottom * abs(2 * x[bottom] - left - right)
        cdef double excess_width = width - self.weights.max_aspect_ratio * height
        cdef double missing_width = 0.6 * height - width
        cdef double symmetry = max(
            self.measure_symmetry(left + right, 0, 1),
            0.6 * self.measure_symmetry(left + right, y[top] + y[bottom], -1),
        )
        return (
            self.weights.level * level_cost + self.weights.imbalance * imbalance / 2
            + self.weights.width * max(excess_width, 0.15 * missing_width, 0)
            + self.weights.asymmetry * (1 - symmetry)
        )

    cdef double measure_symmetry(self, int x_sum, int y_sum, int y_sign) noexcept nogil:
        """Return the squared fraction of nodes and edges that a reflection maps onto others."""
        cdef int node, edge, index, match_count = 0
        for node in range(self.node_count):
            index = get_cell_index(
                x_sum - self.trial[0, node], y_sum + y_sign * self.trial[1, node]
            )
            self.mirror_nodes[node] = (
                self.cell_nodes[index] if self.cell_stamps[index] == self.stamp else self.node_count
            )
            match_count += self.mirror_nodes[node] < self.node_count
        for edge in range(self.edge_count):
            match_count += self.adjacent[
                self.mirror_nodes[self.endpoints[edge, 0]],
                self.mirror_nodes[self.endpoints[edge, 1]],
            ]
        cdef double fraction = <double>match_count / (self.node_count + self.edge_count)
        return fraction * fraction

    cdef double compute_spacing_cost(self) noexcept nogil:
        cdef const float* x = &self.points[0, 0]
        cdef const float* y = &self.points[1, 0]
        cdef int node, other, collision_count = 0, crowded_count = 0
        cdef float squared_distance
        for node in range(self.node_count):
            for other in range(self.node_count):
                squared_distance = (
                    (x[node] - x[other]) * (x[node] - x[other])
                    + (y[node] - y[other]) * (y[node] - y[other])
                )
                collision_count += squared_distance < 4
                crowded_count += squared_distance < 8
        return (
            self.weights.collision * (collision_count - self.node_count)
            + self.weights.crowding * (crowded_count - self.node_count)
        ) / 2

    cdef inline double compute_clearance_cost(self, int edge) noexcept nogil:
        cdef const float* x = &self.points[0, 0]
        cdef const float* y = &self.points[1, 0]
        cdef float x0 = self.lines[0, edge], y0 = self.lines[1, edge]
        cdef float dx = self.lines[2, edge], dy = self.lines[3, edge]
        cdef float squared_length = dx * dx + dy * dy, along, across
        # Distances of 0.44, 0.63, 0.86 and 1.38, squared and scaled like `across`.
        cdef float touch_limit = 0.19 * squared_length, graze_limit = 0.39 * squared_length
        cdef float near_limit = 0.75 * squared_length, label_limit = 1.9 * squared_length
        cdef int node, is_beside, touch_count = 0, close_count = 0, near_count = 0
        cdef int label_conflicts = 0
        cdef const int* label_counts = &self.label_counts[0]
        for node in range(self.node_count):
            along = (x[node] - x0) * dx + (y[node] - y0) * dy
            across = (x[node] - x0) * dy - (y[node] - y0) * dx
            across *= across
            is_beside = (along > 0) & (along < squared_length)
            touch_count += is_beside & (across < touch_limit)
            close_count += is_beside & (across < graze_limit)
            near_count += is_beside & (across < near_limit)
            label_conflicts += label_counts[node] * (is_beside & (across < label_limit))
        return (
            self.weights.touch * touch_count + self.weights.close_pass * close_count
            + self.weights.nearness * near_count + self.weights.label_conflict * label_conflicts
        )

    cdef inline int count_earlier_crossings(self, int edge) noexcept nogil:
        cdef const float* x = &self.lines[0, 0]
        cdef const float* y = &self.lines[1, 0]
        cdef const float* dx = &self.lines[2, 0]
        cdef const float* dy = &self.lines[3, 0]
        cdef float determinant, edge_parameter, other_parameter
        cdef int other, crossings = 0
        for other in range(edge):
            # The lines meet at each edge's parameter divided by the determinant.
            determinant = dx[edge] * dy[other] - dy[edge] * dx[other]
            edge_parameter = (x[other] - x[edge]) * dy[other] - (y[other] - y[edge]) * dx[other]
            other_parameter = (x[other] - x[edge]) * dy[edge] - (y[other] - y[edge]) * dx[edge]
            crossings += (
                (edge_parameter * (determinant - edge_parameter) > 0)
                & (other_parameter * (determinant - other_parameter) > 0)
            )
        return crossings

    cdef double compute_cost(self, double cost_limit) noexcept nogil:
        """Return the cost of `trial`, or INFEASIBLE_COST once it will likely pass `cost_limit`."""
        cdef int edge
        self.stamp += COUNTER_RANGE
        cdef double cost = (
            self.compute_edge_cost() + self.weights.skew * self.count_skewed_diamonds()
        )
        if cost >= INFEASIBLE_COST or cost + self.estimate_remaining_cost(0) > cost_limit:
            return INFEASIBLE_COST
        cost += self.compute_shape_cost() + self.compute_spacing_cost()
        for edge in range(self.edge_count):
            self.prefix_costs[0, edge] = cost
            if cost + self.estimate_remaining_cost(edge) > cost_limit:
                return INFEASIBLE_COST
            cost += self.compute_clearance_cost(edge)
            cost += self.weights.crossing * self.count_earlier_crossings(edge)
        self.prefix_costs[0, self.edge_count] = cost
        return cost if cost <= cost_limit else INFEASIBLE_COST

    cdef inline double estimate_remaining_cost(self, int edge) noexcept nogil:
        """Return a heuristic lower bound on the cost of the edges from `edge` on."""
        cdef double accepted_cost = (
            self.prefix_costs[1, self.edge_count] - self.prefix_costs[1, edge]
        )
        return max(0, REMAINING_COST_FACTOR * accepted_cost - 3)

    cdef inline void accept_trial(self) noexcept nogil:
        memcpy(&self.accepted[0, 0], &self.trial[0, 0], 2 * self.node_count * sizeof(int))
        memcpy(
            &self.prefix_costs[1, 0], &self.prefix_costs[0, 0],
            (self.edge_count + 1) * sizeof(double),
        )

    cdef inline (int, int) get_vector(self, const int* endpoints) noexcept nogil:
        """Return the vector between two nodes at their accepted positions."""
        return (
            self.accepted[0, endpoints[1]] - self.accepted[0, endpoints[0]],
            self.accepted[1, endpoints[1]] - self.accepted[1, endpoints[0]],
        )

    cdef void shift_handle(
        self, const uint8_t* members, const int* pivot, int dx, int dy
    ) noexcept nogil:
        """Shift a handle's `members` so that its `pivot` has the vector (dx, dy)."""
        cdef int* x = &self.trial[0, 0]
        cdef int* y = &self.trial[1, 0]
        cdef int node, node_count = self.node_count
        dx -= x[pivot[1]] - x[pivot[0]]
        dy -= y[pivot[1]] - y[pivot[0]]
        for node in range(node_count):
            x[node] += dx * members[node]
            y[node] += dy * members[node]

    cdef (int, int) draw_vector(self, int dx, int dy) noexcept nogil:
        """Return a vector near (dx, dy), its mirror image, or the vector of a random edge."""
        cdef int move_type = draw_index(&self.seed, 10), sign = 2 * draw_index(&self.seed, 2) - 1
        if move_type < 4:
            return dx + sign * (1 + draw_index(&self.seed, 2 + move_type)), dy
        if move_type < 6:
            return dx + draw_index(&self.seed, 3) - 1, dy + sign * (1 + draw_index(&self.seed, 2))
        if move_type == 6 and dx != 0:
            return -dx, dy
        dx, dy = self.get_vector(&self.endpoints[draw_index(&self.seed, self.edge_count), 0])
        return sign * dx, dy

    cdef void propose_move(
        self, const uint8_t[:, ::1] members, const int[:, ::1] pivots, int additive_count
    ) noexcept nogil:
        """Shift one handle, swap two, or shift all additive ones that are equal or mirrored."""
        cdef int move_type = draw_index(&self.seed, 8) if additive_count else 8
        cdef int handle = draw_index(
            &self.seed, additive_count if move_type < 4 else members.shape[0]
        )
        cdef int other = draw_index(&self.seed, additive_count)
        cdef int dx, dy, to_x, to_y, other_x, other_y
        dx, dy = self.get_vector(&pivots[handle, 0])
        to_x, to_y = self.draw_vector(dx, dy)
        if move_type < 2 and other != handle:
            to_x, to_y = self.get_vector(&pivots[other, 0])
            self.shift_handle(&members[other, 0], &pivots[other, 0], dx, dy)
        elif move_type == 2:
            for other in range(additive_count):
                other_x, other_y = self.get_vector(&pivots[other, 0])
                if other_y == dy and abs(other_x) == abs(dx):
                    other_x = to_x if other_x == dx else -to_x
                    self.shift_handle(&members[other, 0], &pivots[other, 0], other_x, to_y)
        self.shift_handle(&members[handle, 0], &pivots[handle, 0], to_x, to_y)

    cdef void mirror_move(self, const int[::1] mirror) noexcept nogil:
        """Apply the mirror image of the move, so that a symmetric diagram stays symmetric."""
        cdef int* x = &self.trial[0, 0]
        cdef int* y = &self.trial[1, 0]
        cdef int node, mirror_node
        cdef bint is_x_symmetric = True, is_y_symmetric = True
        for node in range(self.node_count):
            is_x_symmetric &= x[node] == -x[mirror[node]]
            is_y_symmetric &= y[node] == y[mirror[node]]
        for node in range(self.node_count):
            mirror_node = mirror[node]
            if mirror_node >= node and not is_x_symmetric:
                x[node] -= x[mirror_node] + self.accepted[0, node]
                x[mirror_node] = -x[node]
            if mirror_node >= node and not is_y_symmetric:
                y[node] = y[mirror_node] = y[node] + y[mirror_node] - self.accepted[1, node]

    def anneal_positions(
        self,
        positions,
        const uint8_t[:, ::1] members,
        const int[:, ::1] pivots,
        int additive_count,
        const int[::1] mirror,
        int step_count,
        double temperature,
        uint64_t seed,
    ):
        """Anneal `positions` from `temperature`. Return the minimum cost and its (n, 2) array.

        The first `additive_count` handles are those of attributes or objects. If `mirror` maps each
        node to its mirror image, `positions` must be symmetric about x = 0, and stay so.
        """
        np.asarray(self.trial)[:] = np.transpose(positions)
        self.seed = seed
        cdef size_t size = 2 * self.node_count * sizeof(int)
        cdef double cost = self.compute_cost(INFEASIBLE_COST), min_cost = cost, cost_limit
        cdef double trial_cost, remaining_fraction
        cdef int step
        cdef bint is_mirrored = mirror is not None
        with nogil:
            self.accept_trial()
            memcpy(&self.best[0, 0], &self.trial[0, 0], size)
            for step in range(step_count):
                self.propose_move(members, pivots, additive_count)
                if is_mirrored:
                    self.mirror_move(mirror)
                remaining_fraction = 1 - <double>step / step_count
                cost_limit = cost + draw_threshold(
                    &self.seed, temperature * (0.03 + remaining_fraction * remaining_fraction)
                )
                trial_cost = self.compute_cost(cost_limit)
                if trial_cost >= INFEASIBLE_COST:
                    memcpy(&self.trial[0, 0], &self.accepted[0, 0], size)
                else:
                    cost = trial_cost
                    self.accept_trial()
                if cost < min_cost:
                    min_cost = cost
                    memcpy(&self.best[0, 0], &self.trial[0, 0], size)
                count_steps(&self.meter, self.edge_count * (self.edge_count + self.node_count) // 4)
            flush_steps(&self.meter)
        return min_cost, np.transpose(self.best).copy()
