"""The models. Each learns from the training rows of a fold and from nothing else."""
