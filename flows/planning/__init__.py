"""From what is asked to the shards that must be computed. Only manifests are read."""
