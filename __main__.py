"""`python -m gamesim`, for when the `gamesim` program is not on the path."""

from .cli import main

if __name__ == "__main__":
    main()
