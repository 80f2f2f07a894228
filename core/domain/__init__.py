"""Where a model has seen enough to be believed."""
