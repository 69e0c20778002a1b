"""From results to statistics, and on to tables, plots and pages."""
