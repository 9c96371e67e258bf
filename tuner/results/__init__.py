"""Plain result types, and the run folder that stores them."""
