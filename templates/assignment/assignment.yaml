title: '@NAME@'
# deadline: 2030-10-02 23:59
# languages: [cpp, java, python3]
feedback: full              # or verdicts, or points
problems:
  - problem: maximum        # a folder beside this file, or a shipped problem such as pots
    folders:
      small: 40
      large: {points: 60, scoring: all-or-nothing}
