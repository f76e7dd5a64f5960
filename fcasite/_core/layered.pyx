"""Simulated annealing of a large diagram whose nodes lie in rows, at integer columns.

From each neighbour of the moving node, every other edge and node is projected onto the node's row.
The projection is the range of columns at which the edge between the two would cross or touch it. A
prefix sum over these ranges gives the cost of all columns in about the time of one.
"""

import numpy as np

cimport cython
from libc.math cimport fabs, sqrt
from libc.stdint cimport uint64_t

from fcasite._core.meter cimport Meter, count_steps, create_meter, flush_steps
from fcasite._core.random cimport draw_index, draw_threshold

# Above this edge count, nodes are clustered to leave space for edges.
cdef int DENSE_EDGE_COUNT = 2000
cdef double CLUSTER_BONUS = 0.15  # for adjacent nodes, as a fraction of `touch_cost`
cdef double UNBOUNDED_X = 1e7
cdef double OCCUPIED_COST = 1e9  # the cost of a column too near to another node


@cython.final
cdef class LayerAnnealer:
    """Nodes in rows that lie `row_gap` columns apart."""

    cdef int[::1] x, row
    cdef const int[:, ::1] edges
    cdef const int[::1] starts, incidences
    cdef int column_count, row_count, pitch
    cdef double row_gap, clearance, touch_cost, tension, cluster_bonus
    cdef double[::1] cost_deltas  # each column's cost minus that of the previous column
    cdef float[:, ::1] lines  # for each edge: upper x, upper row, lower row, dx per row
    cdef int[::1] band_edges
    cdef float[:, ::1] band  # for each segment: the x of both ends, and their projection scales
    cdef int[:, ::1] band_ends, projections
    cdef int band_size
    cdef uint64_t seed
    cdef object budget
    cdef Meter meter

    def __init__(self, x, row, edges, int column_count, double row_gap, budget):
        """`x` and `row` are changed in place."""
        self.x, self.row, self.edges = x, row, edges
        self.column_count, self.row_count, self.row_gap = column_count, row.max() + 1, row_gap
        by_node = np.lexsort((row[edges[:, ::-1].ravel()], edges.ravel()))
        self.incidences = by_node.astype(np.int32)  # 2 * edge + the end at which the node is
        self.starts = np.searchsorted(edges.ravel()[by_node], np.arange(len(x) + 1)).astype("i")
        self.cost_deltas = np.zeros(column_count + 1)
        self.cluster_bonus = CLUSTER_BONUS if len(edges) > DENSE_EDGE_COUNT else 0
        self.lines = np.zeros((4, len(edges)), np.float32)
        self.band_edges = np.zeros(len(edges), np.int32)
        self.band = np.zeros((4, len(edges)), np.float32)
        self.band_ends, self.projections = np.zeros((2, 2, len(edges)), np.int32)
        self.budget = budget
        self.meter = create_meter(budget)

    cdef inline int get_neighbour(self, int i) noexcept nogil:
        return self.edges[self.incidences[i] >> 1, 1 - (self.incidences[i] & 1)]

    cdef void update_lines(self, int node, bint is_present) noexcept nogil:
        """Update the `lines` of the edges of `node`. Unless `is_present`, they span no rows."""
        cdef int i, edge, upper, lower
        for i in range(self.starts[node], self.starts[node + 1]):
            edge = self.incidences[i] >> 1
            upper, lower = self.edges[edge, 0], self.edges[edge, 1]
            self.lines[0, edge] = self.x[upper]
            self.lines[1, edge] = self.row[upper]
            self.lines[2, edge] = self.row[lower] if is_present else -1
            self.lines[3, edge] = (
                <float>(self.x[lower] - self.x[upper]) / (self.row[lower] - self.row[upper])
            )

    cdef inline void add_range_cost(self, double left, double right, double cost) noexcept nogil:
        """Add `cost` to the columns strictly between `left` and `right`."""
        cdef int first = <int>(min(max(left, -1), self.column_count - 1) + 1.001)
        cdef int stop = <int>(min(max(right, 0), self.column_count) + 0.999)
        if first < stop:
            self.cost_deltas[first] += cost
            self.cost_deltas[stop] -= cost

    cdef void gather_band(self, int source_row, int row) noexcept nogil:
        """Clip the edges to the band between two rows, for projection from `source_row`."""
        cdef float span = row - source_row, end
        # The source's row is excluded, as a projection from it would be infinite.
        cdef float near_row = source_row + (0.001 if span > 0 else -0.001)
        cdef float top = min(near_row, <float>row), bottom = max(near_row, <float>row)
        cdef const float* upper = &self.lines[1, 0]
        cdef const float* lower = &self.lines[2, 0]
        cdef int* band_edges = &self.band_edges[0]
        cdef int i, side, edge, count = 0
        for edge in range(self.edges.shape[0]):
            band_edges[count] = edge
            count += (upper[edge] < bottom) & (lower[edge] > top)
        for i in range(count):
            edge = band_edges[i]
            for side in range(2):
                end = min(lower[edge], bottom) if side else max(upper[edge], top)
                self.band[side, i] = self.lines[0, edge] + self.lines[3, edge] * (end - upper[edge])
                self.band[2 + side, i] = span / (end - source_row)
                self.band_ends[side, i] = self.edges[edge, side]
        self.band_size = count

    cdef void add_crossing_costs(self, int source) noexcept nogil:
        """A vectorizable `add_range_cost` for the projection of each edge of the band."""
        cdef const float* x1 = &self.band[0, 0]
        cdef const float* x2 = &self.band[1, 0]
        cdef const float* scale1 = &self.band[2, 0]
        cdef const float* scale2 = &self.band[3, 0]
        cdef int* first_columns = &self.projections[0, 0]
        cdef int* stop_columns = &self.projections[1, 0]
        cdef float x0 = self.x[source], half = 0.5, zero = 0, limit = self.column_count, a, b
        cdef int i, count = self.band_size
        for i in range(count):
            a = min(max(x0 + (x1[i] - x0) * scale1[i] + half, zero), limit)
            b = min(max(x0 + (x2[i] - x0) * scale2[i] + half, zero), limit)
            first_columns[i], stop_columns[i] = min(<int>a, <int>b), max(<int>a, <int>b)
        for i in range(count):
            if self.band_ends[0, i] != source and self.band_ends[1, i] != source:
                self.cost_deltas[first_columns[i]] += 1
                self.cost_deltas[stop_columns[i]] -= 1

    cdef void add_touch_costs(self, int node, int source, int row) noexcept nogil:
        cdef int other, sign = 1 if row > self.row[source] else -1
        cdef double x0 = self.x[source], height = sign * (row - self.row[source]) * self.row_gap
        cdef double c = self.clearance, a, b, root, scale
        for other in range(self.x.shape[0]):
            a, b = self.x[other] - x0, sign * (self.row[other] - self.row[source]) * self.row_gap
            if not 0 <= b <= height or other == node or other == source:
                continue
            root = sqrt(a * a + b * b - c * c)
            if b > 0:  # between the two tangents to the circle that must stay clear
                scale = height / (b * b - c * c)
                self.add_range_cost(
                    x0 + (a * b - c * root) * scale, x0 + (a * b + c * root) * scale,
                    self.touch_cost,
                )
            elif a > 0:
                self.add_range_cost(x0 + height * root / c, UNBOUNDED_X, self.touch_cost)
            else:
                self.add_range_cost(-UNBOUNDED_X, x0 - height * root / c, self.touch_cost)

    cdef void add_row_costs(self, int node, int row) noexcept nogil:
        """Add the costs of being near the nodes of `row` and the edges that cross it."""
        cdef int other, edge
        cdef double x, radius, slope
        for other in range(self.x.shape[0]):
            if self.row[other] == row and other != node:
                self.add_range_cost(
                    self.x[other] - self.pitch, self.x[other] + self.pitch, OCCUPIED_COST
                )
                # Clustered nodes leave wide gaps for the edges.
                radius = self.pitch + 2
                self.add_range_cost(
                    self.x[other] - radius, self.x[other] + radius,
                    -self.cluster_bonus * self.touch_cost,
                )
        for edge in range(self.edges.shape[0]):
            if self.lines[1, edge] <= row <= self.lines[2, edge]:
                x = self.lines[0, edge] + self.lines[3, edge] * (row - self.lines[1, edge])
                slope = self.lines[3, edge] / self.row_gap
                radius = self.clearance * sqrt(1 + slope * slope)
                self.add_range_cost(x - radius, x + radius, self.touch_cost)

    cdef (double, int) find_best_column(self, int node, int row, double temperature) noexcept nogil:
        cdef int i, source, column, best_column = 0
        # A weak spring to the centre keeps the components of a disconnected order together.
        cdef double weight, stiffness = 0.05, linear_term = stiffness * (self.column_count - 1) / 2
        cdef double constant_term = linear_term * linear_term / stiffness
        cdef double cost = 0, min_cost = UNBOUNDED_X * OCCUPIED_COST, column_cost, height
        self.cost_deltas[:] = 0
        self.add_row_costs(node, row)
        for i in range(self.starts[node], self.starts[node + 1]):
            source = self.get_neighbour(i)
            if i == self.starts[node] or self.row[source] != self.row[self.get_neighbour(i - 1)]:
                self.gather_band(self.row[source], row)
            self.add_crossing_costs(source)
            if self.touch_cost > 0:
                self.add_touch_costs(node, source, row)
            # Edges are springs with energy dx² / dy, which is low for a steep edge.
            height = fabs(row - self.row[source])
            weight = 1 / height
            stiffness += weight
            linear_term += weight * self.x[source]
            constant_term += (
                weight * self.x[source] * self.x[source] + height * self.row_gap * self.row_gap
            )
        for column in range(self.column_count):
            cost += self.cost_deltas[column]
            column_cost = (
                cost
                + self.tension * ((stiffness * column - 2 * linear_term) * column + constant_term)
            )
            if column_cost - 12 * temperature < min_cost:
                column_cost -= draw_threshold(&self.seed, temperature)
                if column_cost < min_cost:
                    min_cost, best_column = column_cost, column
        return min_cost, best_column

    cdef int draw_row(self, int node) noexcept nogil:
        """Return a random row below the upper neighbours of `node` and above its lower ones."""
        cdef int i, first = -1, last = self.row_count
        for i in range(self.starts[node], self.starts[node + 1]):
            if self.incidences[i] & 1:
                first = max(first, self.row[self.get_neighbour(i)])
            else:
                last = min(last, self.row[self.get_neighbour(i)])
        return first + 1 + draw_index(&self.seed, last - first - 1)

    cdef double move_node(self, int node, double temperature) except? -1 nogil:
        cdef int row = self.draw_row(node), column, other_column
        cdef double cost, other_cost
        self.update_lines(node, False)
        cost, column = self.find_best_column(node, self.row[node], temperature)
        if row != self.row[node]:
            other_cost, other_column = self.find_best_column(node, row, temperature)
            if other_cost < cost:
                self.row[node], column, cost = row, other_column, other_cost
        self.x[node] = column
        self.update_lines(node, True)
        cdef int degree = self.starts[node + 1] - self.starts[node]
        count_steps(&self.meter, self.column_count + degree * 8 * self.edges.shape[0])
        return cost

    def move_nodes(
        self,
        const int[::1] nodes,
        double temperature,
        int pitch,
        double clearance,
        double touch_cost,
        double tension,
        uint64_t seed,
    ):
        """Move each of `nodes` to its cheapest position, and return the sum of their costs.

        Costs have noise proportional to `temperature`. The nodes of a row stay `pitch` columns
        apart. A crossing costs 1, a node within `clearance` of a non-incident edge costs
        `touch_cost`, and `tension` is the weight of squared edge lengths.
        """
        self.pitch, self.clearance = pitch, min(clearance, 0.9 * pitch, 0.9 * self.row_gap)
        self.touch_cost, self.tension = touch_cost, tension / (self.row_gap * self.row_gap)
        self.seed = seed
        cdef double total_cost = 0
        cdef int i
        with nogil:
            for i in range(self.x.shape[0]):
                self.update_lines(i, True)
            for i in range(nodes.shape[0]):
                total_cost += self.move_node(nodes[i], temperature)
            flush_steps(&self.meter)
        return total_cost
