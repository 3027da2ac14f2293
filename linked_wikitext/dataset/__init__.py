"""A finished dataset folder, and the 2019 bundle."""
