"""How much a fit needs, and how close it must come."""

MIN_OBSERVATIONS = 20
#: Beyond these shares of wrong or of stray responses, the file is not of people playing by the rules.
MOST_ERRORS, MOST_STRAYS = 0.5, 0.25
#: The same for the mean time, as a multiple of what the rules gave before the fit.
QUICKEST, SLOWEST = 0.2, 5.0

#: For each rule: in seconds, and as a share of the responses.
TIME_TOLERANCE, ERRORS_TOLERANCE = 0.03, 0.015
#: The factor by which the SD of one person's log times may be off.
SCATTER_TOLERANCE = 1.3
