"""Estimates how real people play, for `calibrate` and `handicaps`.

There are three kinds of evidence: a log's `results`, the `ranks` of its players, and the `moves` of
recorded games. Each gives a log-likelihood of skill, and `fit` turns any of them into a posterior.
"""
