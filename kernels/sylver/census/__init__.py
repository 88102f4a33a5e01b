"""Sylver Coinage genus by genus, on the tree of numerical semigroups."""
