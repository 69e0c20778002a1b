"""Ratto Zakko: its rules, and a model of how people react to its cards."""
