"""The arena's own rules, on top of the robot's."""
