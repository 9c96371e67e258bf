"""Nobody decides anything in the arena."""
