"""Random streams for kernels (SplitMix64). A game's luck depends on the seed and its number alone.

Every constant is a `np.uint64`: mixed with a signed integer it would silently become a float.
"""

import numpy as np

from tuner.engine.kernel import inline, wide
from tuner.engine.records import Array

Streams = Array[np.uint64]

_STRIDE = np.uint64(0x9E3779B97F4A7C15)
_FIRST = np.uint64(0xBF58476D1CE4E5B9)
_SECOND = np.uint64(0x94D049BB133111EB)


@inline
def _scramble(bits: np.uint64) -> np.uint64:
    bits = (bits ^ (bits >> np.uint64(30))) * _FIRST
    bits = (bits ^ (bits >> np.uint64(27))) * _SECOND
    return bits ^ (bits >> np.uint64(31))


@inline
def branch(key: np.uint64, number: int) -> np.uint64:
    """Return the key of an unrelated stream, one for each number."""
    return _scramble(key + np.uint64(number + 1) * _STRIDE)


@inline
def game_key(seed: int, number: int) -> np.uint64:
    return branch(_scramble(np.uint64(seed)), number)


@inline
def draw(streams: Streams, stream: int) -> np.uint64:
    streams[stream] += _STRIDE
    return _scramble(streams[stream])


@inline
def below(streams: Streams, stream: int, limit: int) -> int:
    """Draw a whole number from 0 to limit - 1, unevenly by less than limit / 2**32."""
    bits = (draw(streams, stream) >> np.uint64(32)) * np.uint64(limit)
    return wide(bits >> np.uint64(32))


@inline
def uniform(streams: Streams, stream: int) -> float:
    """Draw a number that is at least 0 and less than 1."""
    return wide(draw(streams, stream) >> np.uint64(11)) * 2.0**-53
