"""What the crash test and the benchmark of limits share."""
