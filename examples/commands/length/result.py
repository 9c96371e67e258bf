from tuner.results.types import Measured


class Length(Measured):
    minutes: float


RESULT = Length
