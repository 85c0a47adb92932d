"""The source of every picture of Freddy. The site does not need it to run."""
