"""Games that are not compiled: a designer's own Python, OpenSpiel's and PettingZoo's."""

from pathlib import Path

OPENSPIEL, PETTINGZOO = "openspiel:", "pettingzoo:"
LIBRARIES = (OPENSPIEL, PETTINGZOO)
"""How the name of another library's game starts. Each has a package here."""
OWN_STARTER = Path(__file__).with_name("python") / "starter"
