# The score of this job covers the public tests only.
judge:
  image: buildpack-deps:bookworm
  variables:
    JUDGE_CACHE_DIR: $CI_PROJECT_DIR/.judge-cache
    JUDGE_HOME: /opt/judge
  cache:
    key: judge
    paths: [.judge-cache]
    when: always
  script:
    - sh .judge/install.sh
    - chmod go-rwx .judge
    - sh .judge/judge.sh grade .judge . --student "$GITLAB_USER_LOGIN" --strict --junit judge.xml
  artifacts:
    when: always
    reports:
      junit: judge.xml
