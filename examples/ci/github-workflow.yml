# Copy to .github/workflows/saves.yml. It checks every project in the repository, and expects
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
      BASE: ${{ github.base_ref }}
    steps:
      - uses: actions/checkout@v4
        with:
          submodules: true

      - name: Build savelore
        run: |
          sudo apt-get update
          sudo apt-get install --yes meson flex bison libyaml-dev libjansson-dev libzstd-dev
          meson setup "$RUNNER_TEMP/savelore" "$SAVELORE_SOURCE" -Dtests=disabled
          ninja -C "$RUNNER_TEMP/savelore" compiler/cli/savelore
          echo "$RUNNER_TEMP/savelore/compiler/cli" >>"$GITHUB_PATH"

      # The base's lock is read, so a branch cannot pass by editing its own. The history tells what
      # the branch removed from what the base gained.
      - name: Check against the base branch
        if: github.event_name == 'pull_request'
        run: |
          if "$(git rev-parse --is-shallow-repository)"; then git fetch --unshallow origin; fi
          git fetch origin "+$BASE:refs/remotes/origin/$BASE"
          projects=(':(glob)**/savelore.yaml' ":!${SAVELORE_SOURCE:-subprojects/savelore}")
          git ls-files -z -- "${projects[@]}" |
            xargs -0 -r -t -n1 savelore check --against "git:origin/$BASE" --format github --config || exit 1
          changes() { git diff --no-renames --name-only "$1" "origin/$BASE...HEAD" -- "${projects[@]}"; }
          if [ "$(changes --diff-filter=D | wc -l)" -gt "$(changes --diff-filter=A | wc -l)" ]; then
            echo "::error::A savelore.yaml was deleted, so nothing would guard that project's saves"
            exit 1
          fi

      # A step shows only ten annotations, and the summary the rest. `diff` exits with 1 on a change.
      - name: Summarize the changes
        if: ${{ !cancelled() && github.event_name == 'pull_request' }}
        run: |
          fork=$(git merge-base "origin/$BASE" HEAD)
          git ls-files -z -- ':(glob)**/savelore.yaml' ":!${SAVELORE_SOURCE:-subprojects/savelore}" |
            while read -r -d '' config; do
              printf '\n## %s\n' "$config"
              savelore diff "git:$fork" --format markdown --config "$config" || test $? = 1
            done >>"$GITHUB_STEP_SUMMARY"

      - name: Check against the lock
        if: github.ref_type != 'tag'
        run: |
          git ls-files -z -- ':(glob)**/savelore.yaml' ":!${SAVELORE_SOURCE:-subprojects/savelore}" |
            xargs -0 -t -n1 savelore check --format github --config || exit 1

      # If the projects ship apart, name only the one that the tag is for.
      - name: Check that the release is published
        if: github.ref_type == 'tag'
        run: |
          git ls-files -z -- ':(glob)**/savelore.yaml' ":!${SAVELORE_SOURCE:-subprojects/savelore}" |
            xargs -0 -t -n1 savelore check --published --format github --config || exit 1
