# Builds the oxo command for each system, and drafts a release for a tag such as v0.2.0.
# This workflow has not been run.
name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

env:
  RUSTUP_TOOLCHAIN: 1.95.0

defaults:
  run:
    shell: bash

jobs:
  build:
    strategy:
      matrix:
        include:
          # An older system, so that the program needs no new glibc.
          - { system: ubuntu-22.04, name: linux-x86_64, program: oxo }
          - { system: macos-latest, name: macos-arm64, program: oxo }
          - { system: windows-latest, name: windows-x86_64, program: oxo.exe }
    runs-on: ${{ matrix.system }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
      - run: rustup toolchain install --no-self-update --profile minimal "$RUSTUP_TOOLCHAIN"
      - run: cargo build --locked --release
      - run: target/release/oxo build --check
      - run: tar -czf "oxo-${{ matrix.name }}.tar.gz" LICENSE-* README.md -C target/release "${{ matrix.program }}"
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.name }}
          path: oxo-*.tar.gz

  draft:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" --draft --repo "$GITHUB_REPOSITORY" oxo-*.tar.gz
        env:
          GH_TOKEN: ${{ github.token }}
