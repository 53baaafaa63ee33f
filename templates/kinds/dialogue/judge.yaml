# The program asks for a height until it gets one from 1 to 8, and draws a staircase.
reference: solution.py
tests:
  sample/1:
    dialogue:
      - expect: Height
      - send: "-1"
      - waits: true
      - send: "2"
      - match: '^ #\n##$'
    exit_code: 0
  secret/too-high:
    dialogue:
      - send: "9"
      - waits: true
    hint: Ask again if the height is too large.
