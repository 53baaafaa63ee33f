problem_format_version: 2025-09
name: Pots
uuid: ef46ba60-5d79-4783-aeda-8dd455297e9a
source: POJ 3414
limits:
  time_limit: 1
  memory: 64
