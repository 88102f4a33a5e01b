"""Each module here declares a `RULESET` of its own name."""
