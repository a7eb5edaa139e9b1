# Copy to .github/workflows/saves.yml. It expects savelore.yaml at the top of the repository, and
# Savelore's sources as a submodule or a folder at SAVELORE_SOURCE.
name: Saves

on:
  pull_request:
  push:
    branches: [main]
    tags: ['*']

permissions:
  contents: read

env:
  SAVELORE_SOURCE: subprojects/savelore

jobs:
  saves:
    runs-on: ubuntu-latest
    env:
      BASE: ${{ github.event.pull_request.base.sha }}
    steps:
      - uses: actions/checkout@v4
        with:
          submodules: true

      - name: Build savelore
        run: |
          sudo apt-get update
          sudo apt-get install --yes meson flex bison libyaml-dev libjansson-dev
          meson setup "$RUNNER_TEMP/savelore" "$SAVELORE_SOURCE" -Dtests=disabled
          ninja -C "$RUNNER_TEMP/savelore" compiler/cli/savelore
          echo "$RUNNER_TEMP/savelore/compiler/cli" >>"$GITHUB_PATH"

      # The base's lock is read, so a branch cannot pass by editing its own.
      - name: Check against the base branch
        if: github.event_name == 'pull_request'
        run: |
          git fetch --depth=1 origin "$BASE"
          savelore check --against "git:$BASE" --format github

      # A step shows only ten annotations, and the summary the rest. `diff` exits with 1 on a change.
      - name: Summarize the changes
        if: ${{ !cancelled() && github.event_name == 'pull_request' }}
        run: savelore diff "git:$BASE" --format markdown >>"$GITHUB_STEP_SUMMARY" || test $? = 1

      - name: Check against the lock
        if: github.ref_type != 'tag'
        run: savelore check --format github

      - name: Check that the release is published
        if: github.ref_type == 'tag'
        run: savelore check --published --format github
