name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest
    timeout-minutes: 90
    strategy:
      fail-fast: false
      matrix:
        python: ["3.11", "3.12", "3.13"]
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: ${{ matrix.python }}
          cache: pip
      - run: .ci/run
      - uses: actions/upload-artifact@v4
        if: matrix.python == '3.13'
        with:
          name: api-reference
          path: docs/reference/
      - uses: actions/upload-artifact@v4
        if: failure()
        with:
          name: picture-failures-${{ matrix.python }}
          path: picture-failures/
          if-no-files-found: ignore
