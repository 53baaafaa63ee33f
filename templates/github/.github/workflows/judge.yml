# The score of this workflow covers the public tests only.
name: judge
on: [push, workflow_dispatch]
permissions:
  contents: read
jobs:
  judge:
    runs-on: ubuntu-24.04
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/cache/restore@v5
        with:
          path: ~/.cache/judge
          key: judge-${{ github.run_id }}-${{ github.run_attempt }}
          restore-keys: judge-
      - name: Install what the tests need
        run: sh .judge/install.sh
      - name: Judge on the public tests
        run: sh .judge/judge.sh grade .judge . --student "$GITHUB_ACTOR" --strict
      - uses: actions/cache/save@v5
        if: always()
        with:
          path: ~/.cache/judge
          key: judge-${{ github.run_id }}-${{ github.run_attempt }}
