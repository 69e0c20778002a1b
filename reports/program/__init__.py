"""What the `gamesim` program needs besides its commands. Nothing here imports a heavy library."""
