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

  # The App Store takes only builds of Xcode 26. macos-15 has Xcode 16.4, with the oldest Swift that the package supports.
  macos:
    strategy:
      fail-fast: false
      matrix:
        runner: [macos-26, macos-15]
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v4
      - run: swift test

  ios:
    runs-on: macos-26
    timeout-minutes: 20
    strategy:
      fail-fast: false
      matrix:
        scheme: [Seedbed, SeedbedDemo, SeedbedIntercept, SeedbedTesting, SeedbedXCTest]
    steps:
      - uses: actions/checkout@v4
      - run: xcodebuild build -scheme ${{ matrix.scheme }} -destination 'generic/platform=iOS Simulator'

  # The sample's demo needs the trait SeedsInRelease here, which Xcode can select from 26.4.
  release:
    runs-on: macos-26
    timeout-minutes: 20
    defaults:
      run:
        working-directory: Samples/Todos
    steps:
      - uses: actions/checkout@v4
      - run: brew install xcodegen && xcodegen
      - name: Check that XcodeGen has selected the trait
        run: grep SeedsInRelease Todos.xcodeproj/project.pbxproj
      - name: Build the sample as for the App Store
        run: >-
          xcodebuild build -project Todos.xcodeproj -scheme Todos -configuration Release
          -destination 'generic/platform=iOS' CODE_SIGNING_ALLOWED=NO

  simulator:
    runs-on: macos-26
    timeout-minutes: 30
    defaults:
      run:
        working-directory: Samples/Todos
    steps:
      - uses: actions/checkout@v4
      - run: brew install xcodegen && xcodegen
      - name: Test the sample on an iPhone of the SDK's own release, or else of its major version
        run: |
          runtime=com.apple.CoreSimulator.SimRuntime.iOS-$(xcrun --sdk iphonesimulator --show-sdk-version | tr . -)
          device=$(xcrun simctl list devices available --json | jq -er --arg own "$runtime" --arg major "${runtime%-*}" '
            first(.devices | (.[$own][]?, (to_entries[] | select(.key | startswith($major)).value[]))
              | select(.name | startswith("iPhone"))).udid')
          xcodebuild test -project Todos.xcodeproj -scheme Todos -destination "id=$device" \
            -resultBundlePath Todos.xcresult CODE_SIGNING_ALLOWED=NO
      - if: failure()
        uses: actions/upload-artifact@v4
        with:
          name: Todos.xcresult
          path: Samples/Todos/Todos.xcresult
