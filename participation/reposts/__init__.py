"""Detecting reposts. Moderators decide about them in `participation.moderation.merging`."""
