# Fails if a committed table is not what the generator makes, or does not play perfectly.
#
# To use this in your own project, copy it and change the install step to
#     cargo install --locked --git URL-OF-THIS-REPOSITORY --rev COMMIT oxo-generator
name: Tables

on: [push, pull_request]

permissions:
  contents: read

env:
  RUSTUP_TOOLCHAIN: 1.95.0

jobs:
  tables:
    # Every system must make the same bytes. For your own tables, one is enough.
    strategy:
      fail-fast: false
      matrix:
        system: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.system }}
    steps:
      - uses: actions/checkout@v5
      - run: rustup toolchain install --no-self-update --profile minimal ${{ env.RUSTUP_TOOLCHAIN }}
      - name: Install oxo
        run: cargo install --locked --path generator
      - run: oxo build --check --manifest tables/tables.toml
      - run: oxo verify --manifest tables/tables.toml
