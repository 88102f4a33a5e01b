"""Studies that live outside the package."""
