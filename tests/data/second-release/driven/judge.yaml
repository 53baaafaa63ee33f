driver: hidden/main.c
tests:
  sample/1: {input: "8", output: "4"}
  secret/negative: {input: "-9", output: "-5"}
