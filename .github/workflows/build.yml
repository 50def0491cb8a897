name: Check and build

on: [push, pull_request, workflow_dispatch]

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-22.04
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version-file: .python-version
      - run: .ci/run

  app:
    strategy:
      fail-fast: false
      matrix:
        include:
          - os: ubuntu-22.04
            build: ./run package
            python: .venv/bin/python
            program: dist/gazeboard/gazeboard
          - os: macos-14
            build: ./run package
            python: .venv/bin/python
            program: dist/Gazeboard.app/Contents/MacOS/gazeboard
          - os: windows-2022
            build: python run.py package
            python: .venv/Scripts/python
            program: dist/gazeboard/gazeboard.exe
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version-file: .python-version
      - run: ${{ matrix.build }}
      - run: ${{ matrix.python }} packaging/smoke.py ${{ matrix.program }}
      # An artifact is a zip, which would lose links and permissions.
      - run: tar -czf gazeboard-${{ matrix.os }}.tar.gz -C dist .
      - uses: actions/upload-artifact@v4
        with:
          name: gazeboard-${{ matrix.os }}
          path: gazeboard-${{ matrix.os }}.tar.gz
