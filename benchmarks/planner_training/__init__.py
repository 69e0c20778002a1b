"""The parts of `train_planner.py`."""
