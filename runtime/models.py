from django.db import models


class Revision(models.Model):
    """Counts the changes to one kind of data, so that every process can follow them."""

    name = models.CharField(primary_key=True, max_length=100)
    number = models.BigIntegerField(default=0)

    def __str__(self) -> str:
        return f"{self.name} at {self.number}"


class QueuedJob(models.Model):
    """A call that the worker has yet to finish. Times are seconds since 1970."""

    key = models.CharField(unique=True, max_length=64, help_text="Equal calls share one row.")
    name = models.CharField(max_length=200)
    arguments = models.JSONField(default=list)
    due_at = models.FloatField(null=True, db_index=True, help_text="Empty once it has failed.")
    delay = models.FloatField(default=0, help_text="The seconds that it was asked to wait.")
    leased_until = models.FloatField(default=0)
    requests = models.IntegerField(default=1, help_text="Grows if it is asked for while it runs.")
    attempts = models.IntegerField(default=0)
    error = models.TextField(blank=True)

    class Meta:
        verbose_name = "background job"

    def __str__(self) -> str:
        return self.name


class Heartbeat(models.Model):
    """When a worker last reported that it is running."""

    worker = models.TextField(primary_key=True)
    key_fingerprint = models.CharField(max_length=16)
    time = models.FloatField(help_text="Seconds since 1970")

    def __str__(self) -> str:
        return self.worker
