"""Every algorithm of myFreddy, on NumPy arrays and strings. Usable without Django."""
