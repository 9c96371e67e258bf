"""The compiled parts: a network with one hidden layer, and proximal policy optimization (PPO).

`first` leads from the inputs to the hidden units, and then straight to the outputs. `second` leads
from the hidden units to the outputs. Every sum runs in a fixed order, as a BLAS library's does not,
so that a training repeats on any number of cores. `room` is scratch space.
"""

import math

import numpy as np
from numpy.typing import NDArray

from tuner.engine.kernel import kernel

Floats = NDArray[np.float32]
Whole = NDArray[np.int64]

MEAN, SCALE = range(2)
VALUE, MOMENTUM, VARIANCE, GRADIENT, AVERAGE = range(5)
"""In training, each layer is a stack of these."""
CLIP, MINIBATCH = 0.2, 256
LARGEST_INPUT = 1e9


@kernel
def _forward(inputs: Floats, first: Floats, second: Floats, units: Floats) -> None:
    hidden, outputs = second.shape
    units[:] = 0
    for i in range(len(first)):
        size = inputs[i]
        if size != 0:
            for j in range(len(units)):
                units[j] += size * first[i, j]
    last = units[hidden:]
    for i in range(hidden):
        size = units[i]
        if size > 0:
            for j in range(outputs):
                last[j] += size * second[i, j]


@kernel
def _backward(inputs: Floats, first: Floats, second: Floats, units: Floats, pull: Floats) -> None:
    """Add to the gradients. `pull` comes with the outputs' part filled in."""
    hidden, outputs = second.shape[1:]
    pull[:hidden] = 0
    for j in range(outputs):
        size = pull[hidden + j]
        if size != 0:
            for i in range(hidden):
                if units[i] > 0:
                    pull[i] += size * second[VALUE, i, j]
                    second[GRADIENT, i, j] += size * units[i]
    gradient = first[GRADIENT]
    for i in range(len(gradient)):
        size = inputs[i]
        if size != 0:
            for j in range(len(pull)):
                gradient[i, j] += size * pull[j]


@kernel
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


@kernel
def _chances(
    outputs: Floats, seen: Floats, terms: Floats, legal: Whole, sharpness: float, chances: Floats
) -> None:
    total = 0.0
    for n, move in enumerate(legal):
        liking = np.float32(0)
        for k in range(1, int(terms[move, 0, 0]) + 1):
            output, feature, factor = terms[move, k, 0], terms[move, k, 1], terms[move, k, 2]
            liking += outputs[int(output)] * seen[int(feature)] * factor
        chances[n] = liking
    best = chances[: len(legal)].max()
    for n in range(len(legal)):
        chances[n] = math.exp(max(sharpness * (chances[n] - best), -30.0))
        total += chances[n]
    for n in range(len(legal)):
        chances[n] /= total


@kernel
def _fill_in_moves(seen: Floats, made: Floats, last: Whole, seat: int) -> None:
    """Fill the end of `seen`: the seat's own moves, any public ones, and then all its rivals'.

    Only the critic reads the last part, which has the secret moves too.
    """
    public, seats, counted = len(made) > 1, made.shape[1], made.shape[2]
    parts = 2 * seats if public else 1
    start, rivals = len(seen) - (parts + 1) * counted, len(seen) - counted
    for move in range(counted):
        total = np.float32(0)
        for other in range(seats):
            total += made[0, other, move] * np.float32(other != seat)
        seen[rivals + move] = np.sqrt(total)
    for places_on in range(seats if public else 1):
        who, told = (seat + places_on) % seats, min(places_on, 1)
        for move in range(counted):
            seen[start + move] = np.sqrt(made[told, who, move])
        if public and last[told, who] < counted:
            seen[start + counted + last[told, who]] = 1
        start += 2 * counted


@kernel
def pick(
    seen: Floats,
    made: Floats,
    last: Whole,
    seat: int,
    legal: Whole,
    count: int,
    terms: Floats,
    norms: Floats,
    first: Floats,
    second: Floats,
    skill: float,
    sharpness: float,
    least: float,
    luck: float,
    room: Floats,
) -> tuple[int, float]:
    """Return the place of the legal move picked, and its chance."""
    _fill_in_moves(seen, made, last, seat)
    inputs, units, chances = _split(room, len(first), first.shape[1])
    for i in range(len(inputs)):
        if not abs(seen[i]) < LARGEST_INPUT:
            seen[i] = 0
        inputs[i] = (seen[i] - norms[MEAN, i]) / norms[SCALE, i]
    _forward(inputs, first, second, units)
    _chances(units[len(second) :], seen, terms, legal[:count], sharpness * skill**2, chances)
    if least:
        bar = least * skill * chances[:count].max()
        for n in range(count):
            chances[n] *= chances[n] >= bar
        chances[:count] /= chances[:count].sum()
    slips = (1 - skill) ** 2.5
    for n in range(count):
        luck -= (1 - slips) * chances[n] + slips / count
        if luck < 0:
            return n, chances[n]
    return count - 1, chances[count - 1]


@kernel
def _split(room: Floats, one: int, other: int) -> tuple[Floats, Floats, Floats]:
    return room[:one], room[one : one + other], room[one + other :]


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
    room: Floats,
) -> None:
    """Fill in how much better each decision went than the critic expected, and its new aim.

    Decisions come in runs of `lengths`, one for each seat of each game, with a reward at the end.
    `patience` is the lambda of generalized advantage estimation.
    """
    units, end = room[: first.shape[1]], 0
    for run in range(len(lengths)):
        end += lengths[run]
        following, gain = float(rewards[run]), 0.0
        for row in range(end - 1, end - lengths[run] - 1, -1):
            _forward(inputs[row], first, second, units)
            value = float(units[len(second)])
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
    room: Floats,
) -> None:
    hidden = second.shape[1]
    units, pull, _ = _split(room, first.shape[2], first.shape[2])
    for start in range(0, len(order), MINIBATCH):
        for row in order[start : start + MINIBATCH]:
            _forward(inputs[row], first[VALUE], second[VALUE], units)
            pull[hidden] = (units[hidden] - aims[row]) / MINIBATCH
            _backward(inputs[row], first, second, units, pull)
        step += 1
        _adam(first, rate, step)
        _adam(second, rate, step)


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
    room: Floats,
) -> None:
    """Improve the policy. A decision's legal moves are in `offered`, from its place in `starts`.

    A decision with no old chance was another bot's, and is to be copied.
    """
    hidden = second.shape[1]
    units, pull, rest = _split(room, first.shape[2], first.shape[2])
    chances, logs = rest[: len(rest) // 2], rest[len(rest) // 2 :]
    for start in range(0, len(order), MINIBATCH):
        for row in order[start : start + MINIBATCH]:
            legal = offered[starts[row] : starts[row + 1]]
            _forward(inputs[row], first[VALUE], second[VALUE], units)
            _chances(units[hidden:], seen[row], terms, legal, 1.0, chances)
            push, entropy = 1.0, 0.0
            if old_chances[row]:
                ratio = chances[picked[row]] / old_chances[row]
                clipped = ratio > 1 + CLIP if gains[row] > 0 else ratio < 1 - CLIP
                push = 0.0 if clipped else gains[row] * ratio
            for n in range(len(legal)):
                logs[n] = math.log(float(chances[n]))
                entropy -= chances[n] * logs[n]
            pull[hidden:] = 0
            for n in range(len(legal)):
                spread = entropy_bonus * chances[n] * (logs[n] + entropy)
                wanted = 1.0 if n == picked[row] else 0.0
                slope, own = (push * (chances[n] - wanted) + spread) / MINIBATCH, terms[legal[n]]
                for k in range(1, int(own[0, 0]) + 1):
                    pull[hidden + int(own[k, 0])] += slope * seen[row, int(own[k, 1])] * own[k, 2]
            _backward(inputs[row], first, second, units, pull)
        step += 1
        _adam(first, rate, step)
        _adam(second, rate, step)
