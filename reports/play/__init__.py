"""A person plays: a step game in the terminal, or Ratto Zakko on a page."""
