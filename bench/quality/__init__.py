"""Scripts that reproduce the figures of quality in the docs. They time nothing."""
