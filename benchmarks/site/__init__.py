"""Times every page, API call and command of a full-sized site, beside a plain Django baseline."""
