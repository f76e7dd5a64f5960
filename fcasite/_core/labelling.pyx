"""Selects one candidate position for each label, by simulated annealing.

After Christensen, Marks and Shieber, "An empirical study of algorithms for point-feature label
placement" (1995).
"""

import numpy as np

cimport cython
from libc.math cimport fabs, sqrt
from libc.stdint cimport uint64_t

from fcasite._core.meter cimport Meter, count_steps, create_meter, flush_steps
from fcasite._core.random cimport draw_threshold


cdef enum:
    SWEEP_COUNT = 14

cdef double OVERLAP_COST = 1000  # a label overlaps another label or a node
cdef double HIDDEN_EDGE_COST = 2.5
cdef double AMBIGUITY_COST = 4  # a label is as near to another node as to its owner
cdef double AMBIGUITY_RANGE = 11  # in pixels; larger around a large node
cdef double CROWDING_COST = 2.5  # two nodes' labels are so near that they read as one
cdef double CROWDING_RANGE = 8

cdef struct Box:
    double left, top, right, bottom

cdef struct Disc:
    double x, y, radius

cdef struct Line:
    double x1, y1, x2, y2


cdef inline bint has_box_overlap(const Box* a, const Box* b, double margin) noexcept nogil:
    return (
        (a.left < b.right + margin) & (b.left < a.right + margin)
        & (a.top < b.bottom + margin) & (b.top < a.bottom + margin)
    )


cdef inline double measure_gap(const Box* box, const Disc* disc) noexcept nogil:
    cdef double dx = max(box.left - disc.x, disc.x - box.right, 0)
    cdef double dy = max(box.top - disc.y, disc.y - box.bottom, 0)
    return sqrt(dx * dx + dy * dy) - disc.radius


cdef inline bint has_line_overlap(const Box* box, const Line* line) noexcept nogil:
    cdef Box bounding_box = Box(
        min(line.x1, line.x2), min(line.y1, line.y2), max(line.x1, line.x2), max(line.y1, line.y2)
    )
    cdef double dx = line.x2 - line.x1, dy = line.y2 - line.y1
    cdef double side = (
        dx * (box.top + box.bottom - 2 * line.y1) - dy * (box.left + box.right - 2 * line.x1)
    )
    cdef double extent = fabs(dx) * (box.bottom - box.top) + fabs(dy) * (box.right - box.left)
    return has_box_overlap(box, &bounding_box, 0) & (fabs(side) < extent)


cdef inline bint is_between(const Disc* node, const Disc* owner, const Box* box) noexcept nogil:
    """Return whether `node` lies between the node `owner` and its label's `box`."""
    cdef Line connector = Line(
        owner.x, owner.y, min(max(owner.x, box.left), box.right),
        min(max(owner.y, box.top), box.bottom),
    )
    cdef double extent = node.radius + 2
    cdef Box square = Box(node.x - extent, node.y - extent, node.x + extent, node.y + extent)
    return has_line_overlap(&square, &connector)


@cython.final
cdef class LabelAnnealer:
    cdef const double[:, :, ::1] boxes
    cdef const double[:, ::1] bounding_boxes
    cdef double[:, ::1] costs
    cdef const int[:, ::1] owners
    cdef int[::1] choices, nearby_labels
    cdef Meter meter

    def __init__(self, boxes, costs, owners, budget):
        self.boxes, self.owners = boxes, owners
        self.bounding_boxes = np.hstack([boxes[..., :2].min(axis=1), boxes[..., 2:].max(axis=1)])
        self.costs = np.array(costs, np.float64)
        self.choices = np.zeros(len(boxes), np.int32)
        self.nearby_labels = np.zeros(len(boxes), np.int32)
        self.meter = create_meter(budget)

    cdef inline const Box* get_box(self, int label, int candidate) noexcept nogil:
        return <const Box*>&self.boxes[label, candidate, 0]

    cdef void add_line_costs(self, int label, const Line* line) noexcept nogil:
        cdef int candidate
        if has_line_overlap(<const Box*>&self.bounding_boxes[label, 0], line):
            for candidate in range(self.boxes.shape[1]):
                self.costs[label, candidate] += (
                    HIDDEN_EDGE_COST * has_line_overlap(self.get_box(label, candidate), line)
                )

    cdef void add_node_costs(self, int label, const Disc* owner, const Disc* node) noexcept nogil:
        cdef int candidate
        cdef double gap, ambiguity_range = AMBIGUITY_RANGE + 0.25 * node.radius
        if measure_gap(<const Box*>&self.bounding_boxes[label, 0], node) < ambiguity_range:
            for candidate in range(self.boxes.shape[1]):
                gap = measure_gap(self.get_box(label, candidate), node)
                if gap < 1:
                    self.costs[label, candidate] += OVERLAP_COST
                elif gap < ambiguity_range:
                    self.costs[label, candidate] += AMBIGUITY_COST * (1 - gap / ambiguity_range)
                if is_between(node, owner, self.get_box(label, candidate)):
                    self.costs[label, candidate] += AMBIGUITY_COST

    cdef int list_nearby_labels(self, int label) noexcept nogil:
        """List the labels currently near any candidate of `label`, and return their count."""
        cdef const Box* bounding_box = <const Box*>&self.bounding_boxes[label, 0]
        cdef int other, count = 0
        for other in range(self.choices.shape[0]):
            self.nearby_labels[count] = other
            count += other != label and has_box_overlap(
                bounding_box, self.get_box(other, self.choices[other]), CROWDING_RANGE
            )
        return count

    cdef double compute_cost(self, int label, int candidate, int nearby_count) noexcept nogil:
        cdef double cost = self.costs[label, candidate]
        cdef const Box* other
        cdef int i
        for i in range(nearby_count):
            other = self.get_box(self.nearby_labels[i], self.choices[self.nearby_labels[i]])
            if has_box_overlap(self.get_box(label, candidate), other, 1):
                cost += OVERLAP_COST
            elif self.owners[label, 0] != self.owners[self.nearby_labels[i], 0]:
                cost += (
                    CROWDING_COST
                    * has_box_overlap(self.get_box(label, candidate), other, CROWDING_RANGE)
                )
        return cost

    cdef int move_labels(self, double temperature, uint64_t* seed) except -1 nogil:
        """Move each label to its cheapest candidate, with noise proportional to `temperature`.

        At a high temperature the overlap cost is capped, so that one label can displace another.
        """
        cdef int label, candidate, nearby_count
        cdef double cost, min_cost
        for label in range(self.choices.shape[0]):
            nearby_count = self.list_nearby_labels(label)
            min_cost = 1e30
            for candidate in range(self.boxes.shape[1]):
                if self.costs[label, candidate] - 4 * temperature >= min_cost:
                    continue
                cost = self.compute_cost(label, candidate, nearby_count)
                if temperature > 0.5 and self.costs[label, candidate] < OVERLAP_COST:
                    cost = min(cost, self.costs[label, candidate] + 8 / temperature)
                cost -= draw_threshold(seed, temperature)
                if cost < min_cost:
                    min_cost = cost
                    self.choices[label] = candidate
            count_steps(
                &self.meter, self.choices.shape[0] + self.boxes.shape[1] * (nearby_count + 4)
            )
        return 0


def anneal_labels(
    boxes,
    costs,
    const int[:, ::1] owners,
    const double[:, ::1] discs,
    const double[:, ::1] lines,
    budget,
):
    """Return each label's candidate index, its cost, and whether all labels are overlap-free.

    `boxes[label, candidate]` is (left, top, right, bottom), and `costs[label, candidate]` is that
    candidate's base cost. `discs` are the nodes as (x, y, radius), `lines` the edges as (x1, y1,
    x2, y2), and `owners[label]` its node and the enclosing node, or the same node twice.
    """
    cdef LabelAnnealer annealer = LabelAnnealer(boxes, costs, owners, budget)
    result = np.zeros(len(owners))
    cdef double[::1] label_costs = result
    cdef uint64_t seed = 0
    cdef int label, i
    with nogil:
        for label in range(owners.shape[0]):
            for i in range(lines.shape[0]):
                annealer.add_line_costs(label, <const Line*>&lines[i, 0])
            for i in range(discs.shape[0]):
                if i != owners[label, 0] and i != owners[label, 1]:
                    annealer.add_node_costs(
                        label, <const Disc*>&discs[owners[label, 0], 0], <const Disc*>&discs[i, 0]
                    )
            count_steps(&annealer.meter, 8 * (lines.shape[0] + discs.shape[0]))
        for i in range(SWEEP_COUNT):
            annealer.move_labels(max(0, 1.2 - 1.4 * i / SWEEP_COUNT), &seed)
        for label in range(owners.shape[0]):
            i = annealer.list_nearby_labels(label)
            label_costs[label] = annealer.compute_cost(label, annealer.choices[label], i)
        flush_steps(&annealer.meter)
    return np.asarray(annealer.choices), result, bool((result < OVERLAP_COST).all())
