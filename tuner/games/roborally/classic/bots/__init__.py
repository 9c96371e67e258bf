"""The players of the classic edition."""
