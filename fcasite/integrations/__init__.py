"""Support for `fcasite.markdown` and `fcasite.sphinx`, which embed a project in a host's site."""
