#!/bin/sh
# A user's script. It prints only exit codes and JSON, since the wording of the terminal is no promise.
show() {
    expression=$1
    shift
    judge "$@" --json out.json >/dev/null 2>&1
    echo "$1 exits with $?"
    python3 -c "import json; j = json.load(open('out.json')); print(j['format'], *($expression), sep='\n')"
}
verdicts='[(r["verdict"], r["score"], [(t["name"], t["verdict"]) for t in r["tests"]]) for r in j["results"]]'
grades='[(s["id"], s["status"], s["total"], s["raw_total"], s["days_late"], s["adjustment"]) for s in j["students"]] + [(r["student"], r["problem"], r["verdict"], r["score"], r["raw_score"], r["needs_attention"], r["adjustment"]) for r in j["results"]]'

show "$verdicts" run driven class/*bob*half.c
show "$verdicts" run units class/*ann*half.py
show "$grades" grade assignment.yaml class --roster roster.csv --adjustments adjustments.csv --out graded
show "$grades" report results.json --adjustments other-adjustments.csv --out settled
show "$grades" report settled --adjustments adjustments.csv
