"""What a report is made of: findings, tables and plots, and the words and drawing that they share."""
