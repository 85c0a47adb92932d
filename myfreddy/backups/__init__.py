"""One archive of the whole site, which opens on either database and in any later release."""
