"""Two stores or releases together: their union, and their differences."""
