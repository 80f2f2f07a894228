"""Running flows: a fair queue in this process, and workers outside it."""
