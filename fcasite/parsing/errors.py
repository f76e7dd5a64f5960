"""The error for texts that can be parsed in more than one way."""


class AmbiguousTextError(ValueError):
    """A text has two interpretations. The caller, which knows its column and line, reports it.

    Args:
        index: The index of the text in the sequence that was parsed.
        description: The predicate of a sentence whose subject is the text.
        fix: A sentence that names the option that resolves the ambiguity.
    """

    def __init__(self, index: int, description: str, fix: str) -> None:
        super().__init__(index, description, fix)
        self.index = index
        self.description = description
        self.fix = fix
