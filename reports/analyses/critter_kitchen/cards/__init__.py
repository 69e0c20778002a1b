"""What each card is worth, measured by dealing it at random."""
