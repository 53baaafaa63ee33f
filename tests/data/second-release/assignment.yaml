title: Lab 2
deadline: 2026-10-02 23:59 Europe/Berlin
late_penalty: {per_day: 10%, grace: 10m, most: 30%}
absent: zero
manual: {style: 5}
reveal: first-failure
problems:
  - {problem: mean, points: 20, languages: [c, python3], checks: {no_warnings: 2}, forbid: [qsort]}
  - {problem: half, points: 10}
