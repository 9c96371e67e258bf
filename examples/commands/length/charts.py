from tuner.reporting.charts import endings

CHARTS = (endings.outcome_mix,)
