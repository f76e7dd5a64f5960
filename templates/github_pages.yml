# Builds the report on every push and pull request, and publishes that of the default branch.
# Once, in the repository's settings under Pages, set the source to "GitHub Actions".
name: Report

on: [push, pull_request, workflow_dispatch]

env:
  # The URL from which pip gets fcasite, such as git+https://HOST/PATH@COMMIT. It is not a repository
  # variable, since GitHub passes none to a pull request from a fork.
  FCASITE_SOURCE: $source

permissions:
  contents: read

jobs:
  build:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      # fcasite is on no package index, where its bare name could be anyone's package.
      - run: pip install "fcasite[parquet,pdf] @ ${FCASITE_SOURCE:?Set it at the top of the workflow.}"
      - uses: actions/cache@v4
        with:
          path: ~/.cache/fcasite
          key: fcasite-${{ github.sha }}
          restore-keys: fcasite-
      - run: fcasite build --strict --output "$RUNNER_TEMP/site"
        working-directory: $project
      - uses: actions/upload-pages-artifact@v4
        with:
          path: ${{ runner.temp }}/site

  publish:
    needs: build
    if: github.ref == format('refs/heads/{0}', github.event.repository.default_branch)
    runs-on: ubuntu-latest
    concurrency: pages
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.pages.outputs.page_url }}
    steps:
      - id: pages
        uses: actions/deploy-pages@v4
