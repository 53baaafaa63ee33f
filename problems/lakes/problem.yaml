problem_format_version: 2025-09
name: Lakes in Berland
uuid: 1732d968-ef83-4125-a14a-4632ed5e962c
source: Codeforces 723D
limits:
  time_limit: 2
  memory: 256
