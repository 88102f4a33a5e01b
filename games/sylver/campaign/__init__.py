"""The shards of a campaign on one position with a gcd above 1."""
