"""Challenge a friend: a link on which friends vote on ten items and guess its maker’s votes."""
