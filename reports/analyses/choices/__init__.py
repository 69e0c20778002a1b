"""The worth of each choice, for any game: what is played, and what is made of the stored rows."""
