"""The cards as data: what a card can do, the printed ones, and the decks."""
