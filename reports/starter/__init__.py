"""The files that `gamesim init` writes into a designer's repository."""
