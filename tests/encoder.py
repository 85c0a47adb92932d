"""The small sentence encoder that tests use. `python -m tests.encoder` downloads it for them."""

from platformdirs import user_cache_path

from recommend.encoder.files import find_model

NAME = "Xenova/all-MiniLM-L6-v2"
DOWNLOADS = user_cache_path("myfreddy-tests")
FOLDER = DOWNLOADS / NAME.replace("/", "--")

if __name__ == "__main__":
    find_model(NAME, DOWNLOADS)
