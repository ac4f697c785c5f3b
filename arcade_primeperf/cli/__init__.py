"""The `primeperf` command."""
