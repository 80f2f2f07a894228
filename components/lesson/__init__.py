"""The parts that a lesson is made of: controls, results and prose."""
