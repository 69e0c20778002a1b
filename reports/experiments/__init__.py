"""What the experiments share: variants on paired deals, their size, and second opinions."""
