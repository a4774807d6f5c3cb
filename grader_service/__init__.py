"""The grader service. It holds nothing, and turns steps into rewards."""
