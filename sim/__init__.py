"""The games' rules, the game protocol and the runner."""
