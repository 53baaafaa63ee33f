reference: ../../reference/pots.cpp
checker: ../../checkers/pots.cpp

allowances:
  python3: {time_factor: 3, extra_memory: 64}
  pypy3: {time_factor: 3, extra_memory: 192}
  java: {time_factor: 3, extra_memory: 192}
  javascript: {time_factor: 3, extra_memory: 192}
  go: {time_factor: 1, extra_memory: 32}

stress:
  - random {seed} a=1..{size} b=1..{size}
  - random {seed}
  - random {seed} a=95..100 b=95..100

tests:
  secret/edge/01-smallest: {input: 1 1 1}
  secret/edge/02-fill-first: {input: 7 3 7}
  secret/edge/03-fill-second: {input: 3 7 7}
  secret/edge/04-fill-the-smaller: {input: 4 9 4}
  secret/edge/05-equal-pots: {input: 100 100 100}
  secret/edge/06-equal-impossible: {input: 100 100 99}
  secret/edge/07-one-litre-first: {input: 1 100 50}
  secret/edge/08-one-litre-second: {input: 100 1 51}
  secret/edge/09-one-short: {input: 100 1 99}
  secret/edge/10-smallest-impossible: {input: 2 2 1}
  secret/edge/11-multiple: {input: 25 100 75}
  secret/edge/12-only-second-can-hold-it: {input: 2 9 7}

  secret/large/01-longest: {input: 99 100 50}
  secret/large/02-longest-swapped: {input: 100 99 50}
  secret/large/03-long: {input: 100 99 49}
  secret/large/04-long-other-way: {input: 98 99 52}
  secret/large/05-over-127: {input: 97 99 50}
  secret/large/06-many-states-impossible: {input: 98 100 51}
  secret/large/07-common-factor: {input: 96 100 50}
  secret/large/08-common-factor-reachable: {input: 96 100 48}
  secret/large/09-full-second-pot: {input: 77 100 31}
  secret/large/10: random 1 a=60..100 b=60..100
  secret/large/11: random 2 a=60..100 b=60..100
  secret/large/12: random 3 a=60..100 b=60..100

  secret/small/01: {input: 5 3 4}
  secret/small/02: {input: 2 3 1}
  secret/small/03: {input: 3 2 1}
  secret/small/04: {input: 4 6 3}
  secret/small/05: {input: 4 6 2}
  secret/small/06: {input: 5 7 1}
  secret/small/07: {input: 7 5 6}
  secret/small/08: {input: 9 4 6}
  secret/small/09: {input: 3 10 8}
  secret/small/10: {input: 8 5 4}
