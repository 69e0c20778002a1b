"""The page on which a person plays Ratto Zakko and is timed."""
