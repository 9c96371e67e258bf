"""The charts of one point. A sweep and a comparison show them too, after their own."""

from tuner.reporting.charts import (
    boards,
    contrasts,
    distributions,
    endings,
)

AT_THE_TOP = (
    endings.histogram_bars,
    endings.histogram_drifts,
    distributions.histograms,
    distributions.course,
    boards.layouts,
    boards.heat_maps,
    contrasts.by_skill,
)
CHARTS = (endings.outcome_mix, *AT_THE_TOP, contrasts.by_style)
