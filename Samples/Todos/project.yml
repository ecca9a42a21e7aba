name: Todos
options:
  bundleIdPrefix: com.example
  deploymentTarget:
    iOS: "16.0"
settings:
  SWIFT_VERSION: "6.0"
  GENERATE_INFOPLIST_FILE: YES
  MARKETING_VERSION: "1.0"
  CURRENT_PROJECT_VERSION: "1"
packages:
  Seedbed:
    path: ../..
    # The demo runs in a release build too.
    traits: [SeedsInRelease]
targets:
  Todos:
    type: application
    platform: iOS
    sources: [App, Model]
    settings:
      ASSETCATALOG_COMPILER_APPICON_NAME: ""
      INFOPLIST_KEY_UIApplicationSceneManifest_Generation: YES
      INFOPLIST_KEY_UILaunchScreen_Generation: YES
    dependencies:
      - package: Seedbed
        product: SeedbedDemo
    scheme:
      testTargets: [TodosTests, TodosUITests]
  TodosTests:
    type: bundle.unit-test
    platform: iOS
    sources: [Tests]
    dependencies:
      - target: Todos
      - package: Seedbed
        product: SeedbedTesting
  TodosUITests:
    type: bundle.ui-testing
    platform: iOS
    sources: [UITests, Model/Todo.swift, Model/TodoStubs.swift]
    dependencies:
      - target: Todos
      - package: Seedbed
        product: SeedbedXCTest
      - package: Seedbed
        product: SeedbedDemo
