class Refusal(Exception):  # noqa: N818
    """A request that cannot be granted. Pages and the API show its message with its status."""

    status = 400

    def __init__(self, message: str, *, status: int | None = None) -> None:
        super().__init__(message)
        self.message = message
        self.status = status or self.status
