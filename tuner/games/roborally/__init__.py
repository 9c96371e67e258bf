"""RoboRally, by Richard Garfield: one factory floor, and two editions that race on it."""
