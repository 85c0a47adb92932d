import json
from pathlib import Path

import numpy as np
from django.db import connection, transaction

from benchmarks.site.baseline.models import Joke

ROWS_PER_STATEMENT = 5000


@transaction.atomic
def fill(folder: str) -> None:
    bodies = json.loads(Path(folder, "bodies.json").read_text())
    jokes = [Joke(title=body[:40], body=body) for body in bodies]
    Joke.objects.bulk_create(jokes, batch_size=1000)
    votes = np.load(Path(folder, "votes.npy"))
    with connection.cursor() as cursor:
        for rows in np.array_split(votes, len(votes) // ROWS_PER_STATEMENT + 1):
            values = ", ".join(f"('{who}', {what}, {value})" for who, what, value in rows.tolist())
            cursor.execute(f"INSERT INTO baseline_vote (visitor, joke_id, value) VALUES {values}")
        cursor.execute("ANALYZE")
