from django.db import models


class CacheEntry(models.Model):
    key = models.TextField(primary_key=True)
    value = models.TextField(help_text="JSON")
    expires_at = models.FloatField(db_index=True, help_text="Seconds since 1970")

    def __str__(self) -> str:
        return self.key
