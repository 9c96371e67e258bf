"""The benchmarks, which write docs/benchmarks.md.

Each section is a module. Its docstring is the section's title and method, in Markdown, and its
`figures()` measures them. To add a section, write the module and name it here.
"""

HEADLINE = ("speed", "waiting", "search", "learner", "memory")
"""The sections that `make bench` measures unless it is given names."""
BY_NAME = (
    *("skills", "styles", "roborally", "findings", "drama", "table", "family"),
    *("own_game", "strength", "ranges", "rivals", "overheads", "scale", "workbench"),
)
SECTIONS = (*HEADLINE, *BY_NAME)
