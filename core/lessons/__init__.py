"""The simulations and small experiments that the lessons show."""
