"""What members are told: comments on their items, and moderators' decisions."""
