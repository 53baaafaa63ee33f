problem_format_version: 2025-09
name: Battle City
uuid: 783a64b8-d0eb-4b0c-a118-c8513d3ac780
source: POJ 2312
limits:
  time_limit: 1
  memory: 64
