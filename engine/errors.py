"""The two ways in which the rules say no."""


class Refusal(Exception):
    """A command that the rules don't allow now. It is raised before any change or roll."""

    def __init__(self, reason: str) -> None:
        super().__init__(reason)
        self.reason = reason


class RuleError(ValueError):
    """Content that breaks a rule, with the field to blame."""

    def __init__(self, field: str, cause: str) -> None:
        super().__init__(f"{field}: {cause}")
        self.field = field
        self.cause = cause
