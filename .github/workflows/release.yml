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
          - { system: ubuntu-latest, name: linux-x86_64 }
          - { system: macos-latest, name: macos-arm64 }
          - { system: windows-latest, name: windows-x86_64 }
    runs-on: ${{ matrix.system }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
      - run: rustup toolchain install --no-self-update --profile minimal "$RUSTUP_TOOLCHAIN"
      - name: Build a static program (crt-static), and check it
        run: .ci/release ${{ matrix.name }}
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.name }}
          path: target/oxo-*.tar.gz

  draft:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" --draft --repo "$GITHUB_REPOSITORY" oxo-*.tar.gz
        env:
          GH_TOKEN: ${{ github.token }}
