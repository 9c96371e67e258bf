"""The compiled parts: a network with one hidden layer, and proximal policy optimization (PPO).

`first` leads from the inputs to the hidden units, and then straight to the outputs. `second` leads
from the hidden units to the outputs. Every sum runs in a fixed order, as a BLAS library's does not,
so that a training repeats on any number of cores.
"""

import math

import numpy as np
from numpy.typing import NDArray

from tuner.engine.kernel import inline, kernel, unrolled

Floats = NDArray[np.float32]
Whole = NDArray[np.int64]

MEAN, SCALE = range(2)
VALUE, MOMENTUM, VARIANCE, GRADIENT, AVERAGE = range(5)
"""In training, each layer is a stack of these."""
CLIP, MINIBATCH = 0.2, 256
LARGEST_INPUT = 1e9


@unrolled
def _add_product(left: Floats, right: Floats, total: Floats) -> None:
    """Add a matrix product to `total`. Most of `left` is 0, and that part costs nothing."""
    places, sizes = np.zeros(len(right) + 4, np.uint32), np.empty(len(right) + 4, np.float32)
    for row in range(len(total)):
        count = 0
        for i in range(len(right)):
            places[count], sizes[count] = i, left[row, i]
            count += left[row, i] != 0
        sizes[count] = sizes[count + 1] = sizes[count + 2] = 0
        # Four rows at a time, since it is reading and writing the total that takes longest.
        for n in range(0, count, 4):
            a, b, c, d = places[n], places[n + 1], places[n + 2], places[n + 3]
            w, x, y, z = sizes[n], sizes[n + 1], sizes[n + 2], sizes[n + 3]
            for j in range(total.shape[1]):
                total[row, j] += (
                    w * right[a, j] + x * right[b, j] + y * right[c, j] + z * right[d, j]
                )


@unrolled
def _forward(inputs: Floats, first: Floats, second: Floats) -> tuple[Floats, Floats]:
    """Return the hidden units and the outputs, with a row for each row of inputs."""
    rows, (width, count) = len(inputs), second.shape
    units = np.zeros((rows, width + count), np.float32)
    hidden, outputs = np.empty((rows, width), np.float32), np.empty((rows, count), np.float32)
    _add_product(inputs, first, units)
    for row in range(rows):
        for i in range(width):
            hidden[row, i] = max(units[row, i], np.float32(0))
        for j in range(count):
            outputs[row, j] = units[row, np.uintp(width + j)]
    _add_product(hidden, second, outputs)
    return hidden, outputs


@unrolled
def _descend(
    inputs: Floats,
    hidden: Floats,
    pull: Floats,
    first: Floats,
    second: Floats,
    rate: float,
    step: int,
) -> None:
    """Take one step down a loss, whose slope at each output is in `pull`."""
    (rows, width), count = hidden.shape, pull.shape[1]
    back, slopes = np.zeros((rows, width), np.float32), np.empty((rows, width + count), np.float32)
    _add_product(pull, _turned(second[VALUE]), back)
    for row in range(rows):
        for i in range(width):
            slopes[row, i] = back[row, i] * np.float32(hidden[row, i] > 0)
        for j in range(count):
            slopes[row, np.uintp(width + j)] = pull[row, j]
    _add_product(_turned(hidden), pull, second[GRADIENT])
    _add_product(_turned(inputs), slopes, first[GRADIENT])
    _adam(first, rate, step)
    _adam(second, rate, step)


@unrolled
def _turned(matrix: Floats) -> Floats:
    turned = np.empty((matrix.shape[1], len(matrix)), np.float32)
    for j in range(len(turned)):
        for i in range(len(matrix)):
            turned[j, i] = matrix[i, j]
    return turned


@unrolled
def _rows(matrix: Floats, rows: Whole) -> Floats:
    taken = np.empty((len(rows), matrix.shape[1]), np.float32)
    for n in range(len(rows)):
        row = rows[n]
        for j in range(matrix.shape[1]):
            taken[n, j] = matrix[row, j]
    return taken


@unrolled
def _adam(layer: Floats, rate: float, step: int) -> None:
    value, momentum = layer[VALUE].ravel(), layer[MOMENTUM].ravel()
    variance, gradient = layer[VARIANCE].ravel(), layer[GRADIENT].ravel()
    stride = np.float32(rate * math.sqrt(1 - 0.99**step) / (1 - 0.9**step))
    # The small terms keep an idle weight's averages from becoming subnormal, which is slow.
    for i in range(len(value)):
        momentum[i] += np.float32(0.1) * (gradient[i] - momentum[i]) + np.float32(1e-30)
        variance[i] += np.float32(0.01) * (gradient[i] ** 2 - variance[i]) + np.float32(1e-30)
        value[i] -= stride * momentum[i] / (np.sqrt(variance[i]) + np.float32(1e-8))
        gradient[i] = 0


@inline
def _chances(
    outputs: Floats,
    seen: Floats,
    terms: Floats,
    legal: Whole,
    sharpness: float,
    chances: Floats,
) -> None:
    """Fill in the chance of each of the first moves in `legal`."""
    total, best = 0.0, np.float32(-np.inf)
    for n in range(len(chances)):
        move, liking = legal[n], np.float32(0)
        for k in range(1, int(terms[move, 0, 0]) + 1):
            output, feature, factor = terms[move, k, 0], terms[move, k, 1], terms[move, k, 2]
            liking += outputs[int(output)] * seen[int(feature)] * factor
        chances[n], best = liking, max(best, liking)
    for n in range(len(chances)):
        chances[n] = math.exp(max(sharpness * (chances[n] - best), -30.0))
        total += chances[n]
    for n in range(len(chances)):
        chances[n] /= total


@inline
def _fill_in_moves(seen: Floats, history: Floats, seat: int, seats: int, counted: int) -> None:
    """Fill the end of `seen`: the seat's own moves, any public ones, and then all its rivals'.

    Only the critic reads the last part, which has the secret moves too. `history` is as `Episode`
    keeps it.
    """
    each = counted + 1
    public = len(history) > seats * each
    parts = 2 * seats if public else 1
    start, rivals = len(seen) - (parts + 1) * counted, len(seen) - counted
    for move in range(counted):
        total = np.float32(0)
        for other in range(seats):
            total += history[other * each + move] * np.float32(other != seat)
        seen[rivals + move] = np.sqrt(total)
    for places_on in range(seats if public else 1):
        own = (seats + (seat + places_on) % seats if places_on else seat) * each
        for move in range(counted):
            seen[start + move] = np.sqrt(history[own + move])
        last = int(history[own + counted])
        if public and last > 0 and last <= counted:
            seen[start + counted + last - 1] = 1
        start += 2 * counted


@kernel
def pick(
    memory: Floats,
    packed: bytes,
    terms: Floats,
    norms: Floats,
    first: Floats,
    second: Floats,
    skill: float,
    sharpness: float,
    least: float,
    luck: float,
) -> tuple[int, float]:
    """Return the place of the legal move picked, and its chance.

    `memory` is an `Episode`'s. `packed` has five sizes, the legal moves, and features to add 1 to.
    """
    numbers = np.frombuffer(packed, np.int64)
    (count, seat, seats, features, counted), given = numbers[:5], numbers[5:]
    end = features + norms.shape[1]
    seen, chances = memory[features:end], np.empty(count, np.float32)
    for i in range(len(seen)):
        seen[i] = 0
    seen[0] = seen[1 + seat] = 1
    for i in range(features):
        seen[1 + seats + i] = memory[i] if abs(memory[i]) < LARGEST_INPUT else 0
        memory[i] = 0
    for n in range(count, len(given)):
        if given[n] >= 0:
            seen[1 + seats + given[n]] += 1
    _fill_in_moves(seen, memory[end:], seat, seats, counted)
    inputs = np.empty((1, len(first)), np.float32)
    for i in range(len(first)):
        inputs[0, i] = (seen[i] - norms[MEAN, i]) / norms[SCALE, i]
    _chances(
        _forward(inputs, first, second)[1][0], seen, terms, given, sharpness * skill**2, chances
    )
    if least:
        bar = least * skill * chances.max()
        for n in range(count):
            chances[n] *= chances[n] >= bar
        total = chances.sum()
        for n in range(count):
            chances[n] /= total
    slips = (1 - skill) ** 2.5
    for n in range(count):
        luck -= (1 - slips) * chances[n] + slips / count
        if luck < 0:
            return n, chances[n]
    return count - 1, chances[count - 1]


@kernel
def advantages(
    inputs: Floats,
    lengths: Whole,
    rewards: Floats,
    first: Floats,
    second: Floats,
    patience: float,
    gains: Floats,
    aims: Floats,
) -> None:
    """Fill in how much better each decision went than the critic expected, and its new aim.

    Decisions come in runs of `lengths`, one for each seat of each game, with a reward at the end.
    `patience` is the lambda of generalized advantage estimation.
    """
    end = 0
    for run in range(len(lengths)):
        start, end = end, end + lengths[run]
        values = _forward(inputs[start:end], first, second)[1]
        following, gain = float(rewards[run]), 0.0
        for row in range(end - 1, start - 1, -1):
            value = float(values[row - start, 0])
            gain = following - value + patience * gain
            gains[row], aims[row], following = gain, gain + value, value


@kernel
def improve_critic(
    inputs: Floats,
    aims: Floats,
    order: Whole,
    first: Floats,
    second: Floats,
    rate: float,
    step: int,
) -> None:
    for start in range(0, len(order), MINIBATCH):
        rows = order[start : start + MINIBATCH]
        some = _rows(inputs, rows)
        hidden, pull = _forward(some, first[VALUE], second[VALUE])
        for n in range(len(rows)):
            pull[n, 0] = (pull[n, 0] - aims[rows[n]]) / MINIBATCH
        step += 1
        _descend(some, hidden, pull, first, second, rate, step)


@kernel
def improve_policy(
    inputs: Floats,
    seen: Floats,
    terms: Floats,
    offered: Whole,
    starts: Whole,
    picked: Whole,
    old_chances: Floats,
    gains: Floats,
    order: Whole,
    first: Floats,
    second: Floats,
    rate: float,
    step: int,
    entropy_bonus: float,
) -> None:
    """Improve the policy. A decision's legal moves are in `offered`, from its place in `starts`.

    A decision with no old chance was another bot's, and is to be copied.
    """
    for start in range(0, len(order), MINIBATCH):
        rows = order[start : start + MINIBATCH]
        some = _rows(inputs, rows)
        hidden, outputs = _forward(some, first[VALUE], second[VALUE])
        pull = np.zeros((len(rows), outputs.shape[1]), np.float32)
        for place in range(len(rows)):
            row = rows[place]
            legal = offered[starts[row] : starts[row + 1]]
            chances, logs = np.empty(len(legal), np.float32), np.empty(len(legal), np.float32)
            _chances(outputs[place], seen[row], terms, legal, 1.0, chances)
            push, entropy = 1.0, 0.0
            if old_chances[row]:
                ratio = chances[picked[row]] / old_chances[row]
                clipped = ratio > 1 + CLIP if gains[row] > 0 else ratio < 1 - CLIP
                push = 0.0 if clipped else gains[row] * ratio
            for n in range(len(legal)):
                logs[n] = math.log(float(chances[n]))
                entropy -= chances[n] * logs[n]
            for n in range(len(legal)):
                spread = entropy_bonus * chances[n] * (logs[n] + entropy)
                wanted = 1.0 if n == picked[row] else 0.0
                slope, move = (push * (chances[n] - wanted) + spread) / MINIBATCH, legal[n]
                for k in range(1, int(terms[move, 0, 0]) + 1):
                    size = seen[row, int(terms[move, k, 1])] * terms[move, k, 2]
                    pull[place, int(terms[move, k, 0])] += slope * size
        step += 1
        _descend(some, hidden, pull, first, second, rate, step)
