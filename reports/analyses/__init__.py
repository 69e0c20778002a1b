"""Analyses with experiments and sections of their own: a folder for each subject or built-in game."""
