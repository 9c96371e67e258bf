"""Logs of real games, as people keep them."""

from tuner.scenario.playtests.log import GUEST, Log, LoggedGame, LoggedPlayer
from tuner.scenario.playtests.measures import logged_columns
from tuner.scenario.playtests.reader import read_log

__all__ = ["GUEST", "Log", "LoggedGame", "LoggedPlayer", "logged_columns", "read_log"]
