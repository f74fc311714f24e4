"""Building packs, scoring and mining. Needs the `train` extra."""
