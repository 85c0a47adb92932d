from django.db import models


class Joke(models.Model):
    title = models.CharField(max_length=200)
    body = models.TextField()
    vote_count = models.IntegerField(default=0)
    vote_sum = models.IntegerField(default=0)

    def __str__(self) -> str:
        return self.title


class Vote(models.Model):
    visitor = models.CharField(max_length=32)
    joke = models.ForeignKey(Joke, models.PROTECT)
    value = models.SmallIntegerField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["visitor", "joke"], name="baseline_once")]

    def __str__(self) -> str:
        return str(self.value)
