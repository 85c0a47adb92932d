"""Work the moderators' pages as a browser does."""

from participation.moderation.contributions import kind_of
from participation.moderation.models import Action, Report
from participation.moderation.versions import Version
from tests.cast import client_of


class Desk:
    def __init__(self, moderator):
        self.client = client_of(moderator)

    def queue(self):
        return [entry.contribution for entry in self.client.get("/moderation/").context["entries"]]

    def decide(self, contribution, decision="", reason=""):
        """On the words that `contribution` has in memory. Returns the message shown."""
        now = Version.of(fresh(contribution), Report.objects.about(contribution))
        seen = now._replace(words=Version.of(contribution).words)
        fields = {"decision": decision, "reason": reason, "seen": str(seen)}
        return self.press(f"{kind_of(contribution).name}/{contribution.pk}/", **fields)

    def ban(self, member, **options):
        return self.press(f"ban/{member.pk}/", reason="Spam, daily", **options)

    def undo(self, verb):
        return self.press(f"log/{Action.objects.filter(verb=verb).latest('pk').pk}/undo/")

    def press(self, address, **fields):
        reply = self.client.post(f"/moderation/{address}", fields, follow=True)
        return " ".join(map(str, reply.context["messages"]))


def fresh(row):
    return type(row).objects.get(pk=row.pk)
