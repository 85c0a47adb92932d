"""The site as a whole: settings, URLs, the entry point and commands that span apps."""
