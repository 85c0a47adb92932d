"""The search and related pages, which join the index of items with topics and links."""
