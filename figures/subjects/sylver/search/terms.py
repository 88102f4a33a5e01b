"""What a claim on these essays needs to make sense alone."""

PAIRED = (
    "A position is irreducible when 2·genus is F + 1 or F + 2, with F its largest gap. The paired "
    "positions are the irreducible ones from genus 2."
)
STRUCK = "A move is a gap above 1. It is struck if it leaves a paired position, or else survives."
SURVIVORS = f"Over the paired positions to genus 16. {STRUCK} {PAIRED}"
CLOSURES = (
    "Over the paired positions to genus 20. A search pays one closure for each move that it tries. "
    "The finishing search solves a position outright, and skips the moves to paired positions. "
    f"{PAIRED}"
)
