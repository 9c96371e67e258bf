from tuner.results.types import Measured

RESULT = Measured
