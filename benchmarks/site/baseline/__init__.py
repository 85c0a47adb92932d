"""The yardstick: a plain Django voting site that knows nothing about you. Leave it as it is."""
