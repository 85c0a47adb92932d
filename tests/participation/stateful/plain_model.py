"""What the site should hold, in dicts and sets. People are names, and items and topics are ids."""

from dataclasses import dataclass, field


@dataclass
class Post:
    author: str | None
    status: str = "published"  # While it is merged: what it would return to.
    into: int | None = None
    deleted: bool = False  # It was merged at the time, so it still redirects.


@dataclass
class Ban:
    void: bool
    removed: dict[int, str] = field(default_factory=dict)  # With their former status.
    parted: list[tuple[int, int]] = field(default_factory=list)


@dataclass
class PlainModel:
    items: dict[int, Post] = field(default_factory=dict)
    votes: dict[tuple[str, int], int] = field(default_factory=dict)  # By voter and where cast.
    comments: dict[int, tuple[str, int]] = field(default_factory=dict)  # Author and where written.
    bans: dict[str, Ban] = field(default_factory=dict)
    topics: dict[int, int | None] = field(default_factory=dict)  # What each was merged into.

    def kept(self, item):
        return self.kept(into) if (into := self.items[item].into) else item

    def kept_topic(self, topic):
        return self.kept_topic(into) if (into := self.topics[topic]) else topic

    def family(self, item):
        return [other for other in self.items if self.kept(other) == self.kept(item)]

    def is_public(self, item):
        return self.items[self.kept(item)].status == "published"

    def standing(self):
        return [pk for pk, post in self.items.items() if not post.into and post.status != "removed"]

    def delete(self, item):
        post = self.items[item]
        children = [other for other in self.items.values() if other.into == item]
        if post.into:
            post.author, post.deleted = None, True
            for child in children:
                child.into = post.into
            for pk, (author, written_on) in self.comments.items():
                self.comments[pk] = author, post.into if written_on == item else written_on
            return
        for child in (child for child in children if not child.deleted):
            child.into = None
            if post.status == "removed" or child.author in self.bans:
                child.status = "waiting"
        gone = self.family(item)
        self.items = {pk: post for pk, post in self.items.items() if pk not in gone}
        self.votes = {key: value for key, value in self.votes.items() if key[1] not in gone}
        self.comments = {pk: made for pk, made in self.comments.items() if made[1] not in gone}

    def erase(self, name):
        theirs = [pk for pk, post in self.items.items() if post.author == name]
        for item in sorted(theirs, key=lambda pk: not self.items[pk].into):
            self.delete(item)
        self.votes = {key: value for key, value in self.votes.items() if key[0] != name}
        self.comments = {pk: made for pk, made in self.comments.items() if made[0] != name}

    def remove_posts(self, name):
        """Others' items that were merged into theirs stand alone again."""
        ban = self.bans[name]
        for item in (pk for pk in self.standing() if self.items[pk].author == name):
            for other in self.family(item):
                post = self.items[other]
                if post.into and self.items[post.into].author == name != post.author:
                    ban.parted += [(other, item)] * (not post.deleted)
            ban.removed[item], self.items[item].status = self.items[item].status, "removed"
        for other, _ in ban.parted:
            self.items[other].into = None

    def restore_posts(self, ban):
        for item, status in ban.removed.items():
            self.items[item].status = status
        for other, item in ban.parted:
            if other in self.standing() and self.is_public(item):
                self.items[other].into = item
        ban.removed, ban.parted = {}, []
