"""The rules, which know no bot."""
