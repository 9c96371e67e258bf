"""The players of the 2016 edition."""
