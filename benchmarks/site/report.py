import resource
import time

from tests.servers import Site


class Report:
    """Prints each figure as it is measured, as a row of a Markdown table."""

    def section(self, title: str, *columns: str) -> None:
        print(f"\n### {title}\n")
        self.row(*columns)
        self.row(*["---"] * len(columns))

    def row(self, *cells: object) -> None:
        shown = [f"{cell:.2f}" if isinstance(cell, float) else str(cell) for cell in cells]
        print(f"| {' | '.join(shown)} |", flush=True)

    def commands(self, title: str) -> None:
        self.section(title, "Command", "Input", "Seconds", "CPU seconds")

    def command(self, site: Site, label: str, name: str, *arguments: object) -> None:
        started, used = time.monotonic(), _children_cpu()
        site.run(name, *arguments)
        self.row(f"`{name}`", label, time.monotonic() - started, _children_cpu() - used)


def _children_cpu() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime
