# Add to .gitlab-ci.yml. It expects savelore.yaml at the top of the repository, and Savelore's
# sources as a submodule or a folder at SAVELORE_SOURCE.
.saves:
  image: debian:stable
  variables:
    SAVELORE_SOURCE: subprojects/savelore
    GIT_SUBMODULE_STRATEGY: normal
  before_script:
    - apt-get update
    - apt-get install --yes gcc git meson pkg-config flex bison libyaml-dev libjansson-dev
    - meson setup /tmp/savelore "$SAVELORE_SOURCE" -Dtests=disabled
    - ninja -C /tmp/savelore compiler/cli/savelore
    - export PATH="/tmp/savelore/compiler/cli:$PATH"

# The base's lock is read, so a branch cannot pass by editing its own. The first check writes the
# report for the merge request, and the second decides.
saves:merge-request:
  extends: .saves
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
  script: |
    git fetch --depth=1 origin "$CI_MERGE_REQUEST_DIFF_BASE_SHA"
    base="git:$CI_MERGE_REQUEST_DIFF_BASE_SHA"
    savelore check --against "$base" --format gitlab >saves-report.json || true
    savelore check --against "$base"
    savelore check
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
    savelore check --format gitlab >saves-report.json || true
    savelore check
  artifacts:
    when: always
    reports:
      codequality: saves-report.json

saves:release:
  extends: .saves
  rules:
    - if: $CI_COMMIT_TAG
  script: savelore check --published
