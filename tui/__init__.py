"""All that a person sees: the screens, the command line, and the words for events."""

__all__: list[str] = []
