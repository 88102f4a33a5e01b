"""What the `hosts` and `slurm` benchmarks share: several hosts on one Linux machine."""
