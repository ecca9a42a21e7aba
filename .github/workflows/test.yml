name: Test

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  linux:
    runs-on: ubuntu-24.04
    strategy:
      fail-fast: false
      matrix:
        swift: ["6.1", "6.3"]
    container: swift:${{ matrix.swift }}
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v4
      - run: apt-get update -q && apt-get install -qy curl python3
      - run: swift test

  macos:
    runs-on: macos-15
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v4
      - run: swift test

  ios:
    runs-on: macos-15
    timeout-minutes: 20
    strategy:
      matrix:
        scheme: [Seedbed, SeedbedTesting, SeedbedXCTest]
    steps:
      - uses: actions/checkout@v4
      - run: xcodebuild build -scheme ${{ matrix.scheme }} -destination 'generic/platform=iOS Simulator'
