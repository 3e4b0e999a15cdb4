# The journeys on real Electron, and the installers, on each system.
name: Desktop

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: desktop-${{ github.ref }}
  cancel-in-progress: true

jobs:
  desktop:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, macos-15, windows-2025]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          node-version: 22
          cache: npm

      - name: Prepare Linux
        if: runner.os == 'Linux'
        run: |
          sudo apt-get update
          sudo apt-get install -y ghostscript libxml2-utils file libimage-exiftool-perl xvfb
          # Chromium's sandbox needs this where no installer has given it an AppArmor profile.
          sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0
          Xvfb :99 -screen 0 1440x900x24 >/dev/null 2>&1 &
          echo 'DISPLAY=:99' >> "$GITHUB_ENV"
      - name: Prepare macOS
        if: runner.os == 'macOS'
        run: |
          brew install ghostscript
          # The journeys' second site. Only macOS does not answer there by itself.
          sudo ifconfig lo0 alias 127.0.0.2 up
      - name: Prepare Windows
        if: runner.os == 'Windows'
        run: choco install ghostscript --no-progress

      - name: Install and build
        id: build
        run: |
          npm ci --ignore-scripts
          node node_modules/electron/install.js
          # Without the binary the journeys would pass on the test double.
          test -f "node_modules/electron/dist/$(cat node_modules/electron/path.txt)"
          npm run build
      - name: Journeys, from the checkout and from the packaged app
        run: npx playwright test --project=desktop --project=packaged
      - name: Installer
        id: installer
        if: ${{ !cancelled() && steps.build.outcome == 'success' }}
        run: npm run dist

      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() && steps.installer.outcome == 'success' }}
        with:
          name: stillweb-${{ runner.os }}
          path: |
            release/*.exe
            release/*.dmg
            release/*.deb
          if-no-files-found: error
      - uses: actions/upload-artifact@v4
        if: failure()
        with:
          name: failures-${{ runner.os }}
          path: |
            test-results/**/error-context.md
            test-results/**/stillweb.log

  engine:
    name: The engine on Electron's version of Node
    runs-on: ubuntu-24.04
    timeout-minutes: 40
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          node-version: 22
          cache: npm
      - name: Ask Electron for its version of Node
        id: electron
        run: |
          npm ci --ignore-scripts
          node node_modules/electron/install.js
          version=$(ELECTRON_RUN_AS_NODE=1 node_modules/electron/dist/electron -p process.versions.node)
          echo "node=$version" >> "$GITHUB_OUTPUT"
      - uses: actions/setup-node@v5
        with:
          node-version: ${{ steps.electron.outputs.node }}
      - name: Prepare Linux
        run: |
          sudo apt-get update
          sudo apt-get install -y ghostscript libxml2-utils file libimage-exiftool-perl
          sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0
      - name: Tests
        run: |
          npm run build
          npx vitest run
