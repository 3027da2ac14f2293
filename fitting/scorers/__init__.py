"""The measures of the labelled sets, which fitting, the benchmarks and the tests share."""
