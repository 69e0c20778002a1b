"""What `learn` and the exploit hunt play, and what their reports say."""
