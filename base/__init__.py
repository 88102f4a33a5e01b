"""What every other layer may use. It imports none of them."""
