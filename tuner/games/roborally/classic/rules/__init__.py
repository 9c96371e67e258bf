"""The rules of the classic edition."""
