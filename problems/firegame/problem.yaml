problem_format_version: 2025-09
name: Fire Game
uuid: aa196f7a-e6bf-401d-aa1c-8125ffb06ade
source: FZU 2150
limits:
  time_limit: 2
  memory: 32
