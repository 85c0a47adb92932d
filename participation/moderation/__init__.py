"""Reports, the moderators' queue and the log of what they did."""
