"""Adding, editing and deleting items."""
