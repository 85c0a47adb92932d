"""Today’s five: the same items for everyone, on which they guess the crowd’s average."""
