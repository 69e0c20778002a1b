"""Games, endings and plates as JSON: read, checked by the engine, told in words and written."""
