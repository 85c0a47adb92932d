# A release's script runs only with that release's code.
collect_ignore_glob = ["*/make.py"]
