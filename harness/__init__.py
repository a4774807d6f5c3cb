"""What the tests, the long checks and the benchmarks share: real servers, and classes to serve."""
