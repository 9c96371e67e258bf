"""The rules of the 2016 edition."""
