"""Games that are not compiled: a designer's own Python, and OpenSpiel's."""

from pathlib import Path

OPENSPIEL = "openspiel:"
OWN_STARTER = Path(__file__).with_name("python") / "starter"
