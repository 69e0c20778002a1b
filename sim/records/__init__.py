"""What every game's JSON records share: reading them, the settings that they carry, and a checked case."""
