compare: prompts
float_tolerance: 0.01
flags: {c: -std=c11 -O1}
allowances: {python3: {time_factor: 2}}
tests:
  sample/1: {input: "1 2", output: "1.5"}
  secret/even: {input: "4 8", output: "6"}
  secret/odd: {input: "3 8", output: "5.5", hint: Keep the fraction.}
