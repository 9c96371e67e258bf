"""What every game and study shares. It imports nothing from the rest of `tuner`."""
