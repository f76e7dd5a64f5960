"""Layout algorithms for partial orders, and saved node positions."""
