"""One question a module. Each plays what it needs, and returns a plain result."""
