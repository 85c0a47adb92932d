"""What lets several processes serve one database: revisions, jobs, limits and pacing."""
