"""How the study `octal` cuts one game's sequence into shards."""
