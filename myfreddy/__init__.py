"""The site as a whole: settings, addresses, the entry point and commands that span apps."""
