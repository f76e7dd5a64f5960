"""The build: its stages, job runner, cache, writer, file watcher and development server."""
