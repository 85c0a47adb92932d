"""Scripts that train the models which ship with the site."""
