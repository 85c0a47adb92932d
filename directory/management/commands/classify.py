from argparse import ArgumentParser
from io import StringIO
from pathlib import Path
from typing import Any

from django.core.management import CommandError

from directory.classifier import current_tree
from directory.classifying import UNFILED, Outcome, file_by_machine
from directory.counts import count_links
from directory.models import DirectorySettings, link_text
from directory.topics import topic_paths
from directory.training import fit_to_site, is_training_due, update_classifier, why_it_cannot_file
from recommend.classify import METHODS, TopicTree
from runtime.commands import SiteCommand
from tablefiles import Column, TableError, open_table, write_table

COLUMNS = [
    Column("id"),
    Column("title", "τίτλος"),
    Column("body", "text", "description", "joke", "quote", "content", "κείμενο"),
    Column("url", "address"),
]


class Command(SiteCommand):
    help = "File everything unfiled or, with FILE, print each row's topic and store nothing."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "file", nargs="?", type=Path, help="a table with body, title or url, and optionally id"
        )
        parser.add_argument("--method", choices=METHODS, help="instead of the site's classifier")
        parser.add_argument("--encoding", help="the file's, if it is misread")

    def handle(
        self, file: Path | None, method: str | None, encoding: str | None, **options: Any
    ) -> None:
        if file:
            self._print_topics(self._read(file, encoding), method)
        else:
            self._file_unfiled(method)

    def _file_unfiled(self, method: str | None) -> None:
        update_classifier()
        tree = self._tree(method)
        outcomes = file_by_machine(UNFILED, tree)
        count_links()
        if outcomes[Outcome.UNTRAINED]:
            count = outcomes[Outcome.UNTRAINED]
            raise CommandError(f"{count:,} left unfiled. {why_it_cannot_file(tree)}")
        for outcome, count in outcomes.most_common():
            self.stdout.write(f"{count:,} {outcome.value}.")
        if not outcomes:
            self.stdout.write("Nothing is unfiled.")

    def _print_topics(self, documents: list[tuple[str, str]], method: str | None) -> None:
        tree = self._tree(method)
        if reason := why_it_cannot_file(tree):
            raise CommandError(f"Nothing can be classified. {reason}")
        placed = tree.place(tree.read(text for _, text in documents))
        leaves, confidences = placed.leaf.tolist(), placed.confidence.tolist()
        paths, rows = topic_paths(set(leaves)), []
        for (name, _), leaf, confidence in zip(documents, leaves, confidences, strict=True):
            rows.append((name, paths.get(leaf, ""), round(confidence, 4)))
            if not leaf:
                self.stderr.write(f"{name} has no topic, since it has no text.")
        table = StringIO()
        write_table(table, ("id", "topic", "confidence"), rows)
        self.stdout.write(table.getvalue(), ending="")

    def _tree(self, method: str | None) -> TopicTree:
        """The site's classifier if it will do; otherwise one is trained and not kept."""
        site_method = DirectorySettings.current().method
        if method in (None, site_method) and not is_training_due():
            with current_tree() as tree:
                if tree.classifiers:
                    return tree
        tree = TopicTree(method or site_method)
        fit_to_site(tree)
        return tree

    def _read(self, file: Path, encoding: str | None) -> list[tuple[str, str]]:
        """Each row's id, or else its number, and its text."""
        try:
            with open_table(file, COLUMNS, encoding=encoding) as table:
                documents = [
                    (name.strip() or str(number), link_text(title, body, url.strip(), ""))
                    for number, (_, (name, title, body, url)) in enumerate(table, 1)
                ]
        except TableError as error:
            raise CommandError(error) from error
        for remark in (*table.notes, *table.bad_rows):
            self.stderr.write(str(remark))
        if not any(text for _, text in documents):
            raise CommandError(f"{file} has no text: it needs a column body, title or url.")
        return documents
