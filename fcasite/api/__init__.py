"""The public functions of `fcasite` that combine several packages."""
