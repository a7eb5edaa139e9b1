# Add to .gitlab-ci.yml. It checks every project in the repository, and expects Savelore's sources
# as a submodule or a folder at SAVELORE_SOURCE.
.saves:
  image: debian:stable
  variables:
    SAVELORE_SOURCE: subprojects/savelore
    GIT_SUBMODULE_STRATEGY: normal
  before_script:
    - apt-get update
    - apt-get install --yes gcc git jq meson pkg-config flex bison libyaml-dev libjansson-dev libzstd-dev
    - meson setup /tmp/savelore "$SAVELORE_SOURCE" -Dtests=disabled
    - ninja -C /tmp/savelore compiler/cli/savelore
    - export PATH="/tmp/savelore/compiler/cli:$PATH"

# The target's lock is read as it is today, so a branch cannot pass by editing its own, nor remove
# what was published after it began. The job checks the merge of the two. If they conflict, it checks
# the branch, and the history tells what that removed from what the target gained.
# The first check writes the report for the merge request, and the others decide.
saves:merge-request:
  extends: .saves
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
  script: |
    target=$CI_MERGE_REQUEST_TARGET_BRANCH_NAME
    if "$(git rev-parse --is-shallow-repository)"; then git fetch --unshallow origin; fi
    git fetch origin "+$target:refs/remotes/origin/$target"
    git -c user.name=CI -c user.email=ci@example.com -c merge.savelore.driver='savelore merge %B --into %A' \
      merge --no-edit "origin/$target" || git merge --abort
    projects=(':(glob)**/savelore.yaml' ":!${SAVELORE_SOURCE:-subprojects/savelore}")
    check() { git ls-files -z -- "${projects[@]}" | xargs -0 -t -n1 savelore check "$@" --config; }
    check --against "git:origin/$target" --format gitlab | jq -s add >saves-report.json || true
    check --against "git:origin/$target" || exit 1
    check || exit 1
    changes() { git diff --no-renames --name-only "$1" "origin/$target...HEAD" -- "${projects[@]}"; }
    if [ "$(changes --diff-filter=D | wc -l)" -gt "$(changes --diff-filter=A | wc -l)" ]; then
      echo "A savelore.yaml was deleted, so nothing would guard that project's saves."
      exit 1
    fi
  artifacts:
    when: always
    reports:
      codequality: saves-report.json

# GitLab shows a merge request what its report adds to this one.
saves:branch:
  extends: .saves
  rules:
    - if: $CI_COMMIT_BRANCH == $CI_DEFAULT_BRANCH
  script: |
    projects=(':(glob)**/savelore.yaml' ":!${SAVELORE_SOURCE:-subprojects/savelore}")
    check() { git ls-files -z -- "${projects[@]}" | xargs -0 -t -n1 savelore check "$@" --config; }
    check --format gitlab | jq -s add >saves-report.json || true
    check || exit 1
  artifacts:
    when: always
    reports:
      codequality: saves-report.json

# If the projects ship apart, name only the one that the tag is for.
saves:release:
  extends: .saves
  rules:
    - if: $CI_COMMIT_TAG
  script: |
    git ls-files -z -- ':(glob)**/savelore.yaml' ":!${SAVELORE_SOURCE:-subprojects/savelore}" |
      xargs -0 -t -n1 savelore check --published --config || exit 1
