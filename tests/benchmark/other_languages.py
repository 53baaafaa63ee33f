"""Programs that add up a list, in each language, and the commands that a plain loop would use."""

from dataclasses import dataclass
from pathlib import Path


@dataclass
class Language:
    file: str
    # NUMBER makes each student's source differ.
    source: str
    build: str
    run: str
    students: int


LANGUAGES = {
    "python": Language("main.py", """n = int(input())
print(sum(map(int, input().split())) if n < NUMBER else 0)
""", "true", '"$PYTHON" main.py', 30),
    "java": Language("Main.java", """import java.util.Scanner;
public class Main {
    public static void main(String[] arguments) {
        Scanner in = new Scanner(System.in);
        long sum = 0;
        for (int n = in.nextInt(); n > 0 && n < NUMBER; n--) sum += in.nextInt();
        System.out.println("" + sum);
    }
}
""", "javac Main.java", "java Main", 6),
    "go": Language("main.go", """package main
import ("bufio"; "fmt"; "os")
func main() {
    in := bufio.NewReader(os.Stdin)
    var n, x, sum int
    for fmt.Fscan(in, &n); n > 0 && n < NUMBER; n-- { fmt.Fscan(in, &x); sum += x }
    fmt.Println(sum)
}
""", "go build -o main main.go", "./main", 4),
    "c": Language("main.c", """#include <stdio.h>
int main(void) {
    int n, x, sum = 0;
    for (scanf("%d", &n); n > 0 && n < NUMBER; n--) { scanf("%d", &x); sum += x; }
    printf("%d\\n", sum);
}
""", "gcc -O2 -w -o main main.c", "./main", 30),
    "rust": Language("main.rs", """fn main() {
    let text: Vec<String> = std::io::stdin().lines().map(Result::unwrap).collect();
    let numbers = text[1].split_whitespace().take(NUMBER).map(|word| word.parse::<i64>().unwrap());
    println!("{}", numbers.sum::<i64>());
}
""", "rustc -O main.rs", "./main", 16),
    "node": Language("main.js", """const words = require("fs").readFileSync(0, "utf8").trim().split(/\\s+/);
console.log(words.slice(1, NUMBER).reduce((sum, word) => sum + Number(word), 0));
""", "true", "node main.js", 10),
}


def write_sum_problem(folder: Path, tests: int) -> None:
    folder.mkdir()
    (folder / "judge.yaml").write_text("time_limit: 1\n")
    for count in range(1, tests + 1):
        numbers = range(count, 2 * count)
        (folder / f"{count:02}.in").write_text(f"{count}\n{' '.join(map(str, numbers))}\n")
        (folder / f"{count:02}.ans").write_text(f"{sum(numbers)}\n")


def write_programs(folder: Path, file: str, sources: list[str], first: int) -> Path:
    for number, source in enumerate(sources, first):
        (folder / f"student{number}").mkdir(parents=True)
        (folder / f"student{number}" / file).write_text(source.replace("NUMBER", str(1000 + number)))
    return folder
