"""What the crash test and the benchmarks of load and limits share."""
