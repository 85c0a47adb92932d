"""What members are told: comments that concern them, their hits, and moderators' decisions."""
