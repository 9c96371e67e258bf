"""From YAML to a checked `Scenario`, with every mistake located."""
