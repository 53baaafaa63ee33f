# The languages that judge knows. docs/languages.md explains each key, and how to add or change a
# language in a file of your own.
#
# `notation` configures the lexer. A language without one has that of the first language with its syntax.
#   line_comment, block_comments   what opens a comment, and for a block what closes it
#   not_comments, no_comment_after what only looks like the start of a line comment, by what follows or precedes it
#   quotes, long_quotes            of strings that end on their line, and of those that may go on. Where ' is
#                                  neither, it may enclose one character
#   prefixes                       the words, in lower case, that are part of the string which follows them
#   raw_quotes, raw_prefixes       of strings in which a backslash is an ordinary character
#   fenced_prefixes                of strings such as R"fence(text)fence"
#   code_opener                    opens code in a string, which } closes. That takes one of code_quotes, and one
#                                  of code_prefixes if there are any
#   signs_in_names                 besides letters, digits and _
#   operators                      those of several signs, if they are not C's
#   features                       directives (# starts one), continued-comments (by a backslash), patterns (/a/),
#                                  percent-strings (%w[a b]) and any-letter-case

cpp:
  name: C++
  spellings: [cxx, cplusplus, g++]
  extensions: [.cpp, .cc, .cxx, .c++, .C]
  build_by_hand: g++ -std=gnu++2a -O2 -DONLINE_JUDGE -fsigned-char -o OUT.exe SOURCES
  run_by_hand: OUT.exe
  also_compiles: [.c]
  headers: [.h, .hpp, .hh, .hxx, .inl]
  syntax: c
  notation:
    line_comment: //
    block_comments: {/*: '*/'}
    quotes: ['"', "'"]
    prefixes: &raw_strings [r, u8r, ur, lr]
    fenced_prefixes: *raw_strings
    signs_in_names: $
    features: [directives, continued-comments]
  install: apt install g++
  tool: g++
  flags: [-std=gnu++20, -O2, -DONLINE_JUDGE]
  flags_if_installed: {ld.gold: -fuse-ld=gold}
  # A char has a sign on students' own computers, but not by default on Linux for arm64.
  compile: ['{tool}', -pipe, -fsigned-char, -I., -o, main, '{sources}', '{flags}', -pthread,
            '-Wl,-rpath,{prefix}/lib64']
  link: [-static, -s]
  sanitize: [-Og, -g, '-fsanitize=address,undefined', -fno-sanitize-recover=all,
             -ftrivial-auto-var-init=pattern, -Wall, -Wextra, -Wno-unused, -Wunused-value, -Wno-sign-compare,
             -Wno-error, -fno-diagnostics-show-caret, -D_GLIBCXX_ASSERTIONS]
  run: ['{dir}/main']
  precompiles_headers: true
  reads: &gcc_libraries ['{prefix}/lib', '{prefix}/lib64']
  compiler_reads: &gcc_folders
    ['{prefix}/bin', '{prefix}/lib', '{prefix}/libexec', '{prefix}/include', '{prefix}/*-linux-gnu']
  cap_address_space: true
  sample: |
    #include <cstdio>
    int main() { std::puts("hello"); return 0; }

c:
  name: C
  spellings: [gcc]
  extensions: [.c]
  build_by_hand: gcc -std=gnu17 -O2 -DONLINE_JUDGE -fsigned-char -o OUT.exe SOURCES -lm
  run_by_hand: OUT.exe
  headers: [.h]
  syntax: c
  install: apt install gcc
  tool: gcc
  flags: [-std=gnu17, -O2, -DONLINE_JUDGE]
  flags_if_installed: {ld.gold: -fuse-ld=gold}
  compile: ['{tool}', -pipe, -fsigned-char, -I., -o, main, '{sources}', '{flags}', -pthread, -lm]
  link: [-static, -s]
  sanitize: [-Og, -g, '-fsanitize=address,undefined', -fno-sanitize-recover=all,
             -ftrivial-auto-var-init=pattern, -Wall, -Wextra, -Wno-unused, -Wunused-value, -Wno-sign-compare,
             -Wno-error, -fno-diagnostics-show-caret]
  run: ['{dir}/main']
  reads: *gcc_libraries
  compiler_reads: *gcc_folders
  cap_address_space: true
  sample: |
    #include <stdio.h>
    int main(void) { puts("hello"); return 0; }

python3:
  name: Python 3
  spellings: [python, py, py3, cpython]
  extensions: [.py, .py3]
  run_by_hand: PYTHON -Xutf8 SOURCES
  syntax: python
  encoding: utf-8-unless-declared
  notation:
    line_comment: '#'
    quotes: ['"', "'"]
    long_quotes: ['"""', "'''"]
    prefixes: [r, u, b, br, rb, f, fr, rf, t, tr, rt]
    code_opener: '{'
    code_quotes: ['"', "'", '"""', "'''"]
    code_prefixes: [f, fr, rf, t, tr, rt]
    operators: '//= **= <<= >>= ... // ** := -> << >> <= >= == != += -= *= /= %= &= |= ^='
  install: apt install python3
  tool: python3
  locate: &python_locate [-S, -c, 'import sys; print(sys.executable)']
  compile: &python_compile
    - '{tool}'
    - -IS
    - -c
    - 'import sys; sys.tracebacklimit = 0; [compile(open(f, "rb").read(), f, "exec") for f in sys.argv[1:]]'
    - '{sources}'
  run: &python_run ['{tool}', -sB, '{flags}', '{entry}']
  entry_names: &python_entries [__main__.py, main.py]
  environment: [PYTHONHASHSEED=0, PYTHONUTF8=1, OPENBLAS_NUM_THREADS=1]
  reads: ['{prefix}/lib', '{prefix}/local/lib/python3*', /etc/python3*]
  forks_runs: true
  cap_address_space: true
  crashes: &python_crashes ["Traceback (most recent call last):\n  File "]
  sample: print("hello")

pypy3:
  name: PyPy 3
  spellings: [pypy]
  extensions: [.pypy]
  run_by_hand: pypy3 -Xutf8 SOURCES
  also_compiles: [.py, .py3]
  syntax: python
  encoding: utf-8-unless-declared
  variant_of: python3
  install: apt install pypy3
  tool: pypy3
  locate: *python_locate
  compile: *python_compile
  run: *python_run
  entry_names: *python_entries
  # By default the nursery follows the processor's cache size, so memory use would depend on the host.
  environment: [PYTHONHASHSEED=0, PYTHONUTF8=1, PYPY_GC_NURSERY=4MB, PYPY_GC_MAX_DELTA=16MB]
  reads: ['{prefix}/lib', '{prefix}/bin/libpypy*', /etc/pypy*]
  crashes: *python_crashes
  sample: print("hello")

java:
  name: Java
  extensions: [.java]
  build_by_hand: javac -encoding UTF-8 -nowarn -d OUT SOURCES
  run_by_hand: java -Dfile.encoding=UTF-8 -cp OUT MAIN_CLASS
  syntax: java
  encoding: utf-8
  notation:
    line_comment: //
    block_comments: {/*: '*/'}
    quotes: ['"', "'"]
    long_quotes: ['"""']
    signs_in_names: $
  install: apt install default-jdk-headless
  tool: javac
  version: ['{prefix}/bin/java', -version]
  compile: ['{tool}', -J-XX:+UseSerialGC, -J-XX:TieredStopAtLevel=1, -J-XX:-UsePerfData, -J-Xmx1g,
            '-J-XX:SharedArchiveFile={prepared}/javac.jsa', '-J-Xlog:disable', -XDstringConcat=inline,
            -encoding, UTF-8, '-proc:none', -cp, '.{jars}', '{flags}', -d, ., '{sources}']
  # Archives of the classes that a small build and a typical program load.
  prepare:
    - /bin/sh
    - -ec
    - |
      cd .tmp
      cat > A.java <<'END'
      import java.io.*; import java.util.*;
      class A { public static void main(String[] words) throws IOException {
        Scanner in = new Scanner(new BufferedReader(new StringReader("2 1.5 a b")));
        List<String> lines = new ArrayList<>(List.of(in.nextInt() + " " + in.nextDouble(), in.next(), in.nextLine()));
        lines.sort((one, other) -> new StringTokenizer(one).countTokens() - other.split(" ").length);
        System.out.printf("%.2f %d%n", 1.5, lines.stream().mapToInt(String::length).sum() + new Scanner(System.in).hashCode());
      } }
      END
      "$0/javac" -J-XX:+UseSerialGC -J-XX:-UsePerfData -J-Xmx1g -J-XX:ArchiveClassesAtExit=../javac.jsa -XDstringConcat=inline A.java
      "$0/java" -XX:+UseSerialGC -XX:-UsePerfData -XX:DumpLoadedClassList=loaded A
      cat "$0/../lib/classlist" loaded | sed 's/ id: .*//' | grep -vw A > classes
      "$0/java" -XX:+UseSerialGC -XX:-UsePerfData -Xshare:dump -XX:SharedClassListFile=classes -XX:SharedArchiveFile=../java.jsa
    - '{prefix}/bin'
  prepare_after: 4
  # The collector keeps to {heap} while it can. The heap may grow past that, so that a program which
  # really needs more is measured as over the limit. JDK 23 and later get no such room.
  overhead: 64
  run: ['{prefix}/bin/java', -XX:+UseSerialGC, -XX:-UsePerfData, -XX:ActiveProcessorCount=1,
        '-Xms{heap}m', '-Xmx{roomy_heap}m', -Xmn16m, -XX:MinHeapFreeRatio=5, '-Xss{stack}m',
        '-XX:SharedArchiveFile={prepared}/java.jsa', '-Xlog:disable',
        -Duser.language=en, -Duser.country=US, '-Djava.io.tmpdir={tmp}',
        -Dfile.encoding=UTF-8, -DONLINE_JUDGE=true, -cp, '{dir}{jars}', '{entry}']
  reads: ['{prefix}', /etc/java*]
  crashes: [Exception in thread "]
  sample: |
    class Main { public static void main(String[] arguments) { System.out.println("hello"); } }

javascript:
  name: JavaScript (Node)
  spellings: [js, node, nodejs, node.js]
  extensions: [.js, .mjs, .cjs]
  run_by_hand: node SOURCES
  syntax: javascript
  notation:
    line_comment: //
    block_comments: {/*: '*/'}
    quotes: ['"', "'"]
    long_quotes: ['`']
    code_opener: '${'
    code_quotes: ['`']
    signs_in_names: $
    features: [patterns]
  install: apt install nodejs
  tool: node
  locate: [-p, process.execPath]
  compile: ['{tool}', --check, '{entry}']
  overhead: 32
  run: ['{tool}', '--max-old-space-size={heap}', --max-semi-space-size=8, '--stack-size={stack_kib}',
        '{flags}', '{entry}']
  entry_names: [main.js, index.js]
  environment: [OPENSSL_CONF=/dev/null]
  compiler_environment: [OPENSSL_CONF=/dev/null]
  reads: ['{prefix}/lib', /usr/share/nodejs]
  crashes: ["\nNode.js v"]
  sample: console.log("hello")

rust:
  name: Rust
  spellings: [rs]
  extensions: [.rs]
  build_by_hand: rustc --edition=2021 -O --crate-name main -o OUT.exe SOURCES
  run_by_hand: OUT.exe
  encoding: utf-8
  syntax: rust
  notation:
    line_comment: //
    block_comments: {/*: '*/'}
    raw_prefixes: [r, 'r#', 'r##', br, 'br#', 'br##']
  install: apt install rustc
  tool: rustc
  locate: [--print, sysroot]
  flags: [--edition=2021, -O]
  compile: ['{tool}', '{flags}', -Cstrip=symbols, --crate-name, main, -o, main, '{entry}']
  run: ['{dir}/main']
  entry_names: [main.rs]
  compiler_reads: ['{prefix}/lib']
  cap_address_space: true
  crashes: [panicked at]
  sample: |
    fn main() { println!("hello"); }

go:
  name: Go
  spellings: [golang]
  extensions: [.go]
  build_by_hand: go build -o OUT.exe SOURCES
  run_by_hand: OUT.exe
  encoding: utf-8
  notation:
    line_comment: //
    block_comments: {/*: '*/'}
    long_quotes: ['`']
    raw_quotes: ['`']
  install: apt install golang-go
  tool: go
  locate: [env, GOROOT]
  version: ['{tool}', version]
  compile: ['{tool}', build, -trimpath, -ldflags=-s, '-pkgdir={prepared}', '{flags}', -o, main, '{sources}']
  # The common part of the standard library. A build compiles any other package for itself.
  prepare:
    - /bin/sh
    - -c
    - >-
      "$0" install -trimpath -pkgdir="$PWD" $("$0" list -deps bufio bytes container/heap container/list errors fmt io/ioutil log
      math/big math/rand regexp sort strconv strings)
    - '{tool}'
  compiler_environment: ['GOROOT={prefix}', CGO_ENABLED=0, GO111MODULE=off, GOTOOLCHAIN=local,
                         GODEBUG=installgoroot=all]
  overhead: 16
  run: ['{dir}/main']
  environment: [GOMAXPROCS=1, 'GOMEMLIMIT={heap}MiB']
  compiler_reads: ['{prefix}', /usr/share/go-*]
  crashes: ["\ngoroutine "]
  sample: |
    package main
    import "fmt"
    func main() { fmt.Println("hello") }

kotlin:
  name: Kotlin
  spellings: [kt]
  extensions: [.kt]
  build_by_hand: kotlinc -nowarn -include-runtime -d OUT.jar SOURCES
  run_by_hand: java -jar OUT.jar
  encoding: utf-8
  syntax: kotlin
  notation:
    line_comment: //
    block_comments: {/*: '*/'}
    long_quotes: ['"""']
    raw_quotes: ['"""']
    code_opener: '${'
    code_quotes: ['"', '"""']
  install: micromamba install -c conda-forge kotlin
  tool: kotlinc
  runtime: java
  # conda-forge's kotlinc only passes the call on, and needs to be told its prefix.
  version: [/usr/bin/env, 'CONDA_PREFIX={prefix}', 'JAVACMD={runtime}', '{tool}', -version]
  compile: ['{tool}', -nowarn, -include-runtime, '{flags}', -d, main.jar, '{sources}']
  compiler_environment: ['CONDA_PREFIX={prefix}', 'JAVACMD={runtime}',
                         JAVA_OPTS=-Xmx1g -XX:+UseSerialGC -XX:TieredStopAtLevel=1 -XX:-UsePerfData -Djava.io.tmpdir=.tmp]
  overhead: 64
  run: ['{runtime}', -XX:+UseSerialGC, -XX:-UsePerfData, -XX:ActiveProcessorCount=1,
        '-Xms{heap}m', '-Xmx{roomy_heap}m', -Xmn16m, -XX:MinHeapFreeRatio=5, '-Xss{stack}m',
        -Duser.language=en, -Duser.country=US, '-Djava.io.tmpdir={tmp}',
        -Dfile.encoding=UTF-8, -DONLINE_JUDGE=true, -jar, '{dir}/main.jar']
  reads: ['{prefix}/lib', /etc/java*]
  compiler_reads: ['{prefix}/bin', '{prefix}/libexec/kotlin', '{prefix}/build.txt']
  explains: {no main manifest attribute: A Kotlin program needs exactly one main function.}
  crashes: [Exception in thread "]
  sample: |
    fun main() { println("hello") }

csharp:
  name: C#
  spellings: [cs, c-sharp]
  extensions: [.cs]
  build_by_hand: dotnet build SOURCES -o OUT -p:PublishAot=false -p:AssemblyName=main
  run_by_hand: dotnet OUT/main.dll
  encoding: utf-8
  syntax: csharp
  notation:
    line_comment: //
    block_comments: {/*: '*/'}
    long_quotes: ['"""']
    raw_quotes: ['"""']
    raw_prefixes: ['@', $@, '@$']
    code_opener: '{'
    code_quotes: ['"', '"""']
    code_prefixes: [$, $@, '@$']
    features: [directives]
  install: micromamba install -c conda-forge dotnet-sdk
  tool: dotnet
  version: ['{tool}', --list-sdks]
  flags: [-optimize, -unsafe, '-define:ONLINE_JUDGE']
  # What `dotnet build` does for a new console project, without its build servers and its package feed.
  compile:
    - /bin/sh
    - -ec
    - |
      newest() { printf '%s\n' "$@" | sort -V | tail -n 1; }
      libraries=$(newest "${0%/*}"/packs/Microsoft.NETCore.App.Ref/*/ref/net*)
      printf -- '-r:"%s"\n' "$libraries"/*.dll > .tmp/references
      printf 'global using System%s;\n' '' .Collections.Generic .IO .Linq .Threading .Threading.Tasks > .tmp/usings.cs
      printf '{"runtimeOptions": {"framework": {"name": "Microsoft.NETCore.App", "version": "%s.0"}}}' \
        "${libraries##*/net}" > main.runtimeconfig.json
      exec "$0" "$(newest "${0%/*}"/sdk/*/Roslyn/bincore/csc.dll)" -nologo -deterministic \
        -out:main.dll @.tmp/references .tmp/usings.cs "$@"
    - '{tool}'
    - '{flags}'
    - '{sources}'
  overhead: 48
  run: ['{tool}', '{dir}/main.dll']
  # The runtime would otherwise open sockets for debuggers, and size its youngest generation by the host's cache.
  environment: &dotnet_environment
    [DOTNET_EnableDiagnostics=0, DOTNET_EnableWriteXorExecute=0, DOTNET_SYSTEM_GLOBALIZATION_INVARIANT=1,
     DOTNET_gcConcurrent=0, DOTNET_GCgen0size=800000, DOTNET_GCConserveMemory=5, DOTNET_LTTNG=0]
  compiler_environment: *dotnet_environment
  reads: ['{prefix}/dotnet', '{prefix}/.dotnet', '{prefix}/lib*.so*']
  reads_proc: true
  crashes: [Unhandled exception.]
  sample: System.Console.WriteLine("hello");

pascal:
  name: Pascal
  spellings: [pas, freepascal, fpc]
  extensions: [.pas, .pp, .dpr, .lpr]
  build_by_hand: fpc -O2 -dONLINE_JUDGE -oOUT.exe SOURCES
  run_by_hand: OUT.exe
  syntax: pascal
  notation:
    line_comment: //
    block_comments: {'{': '}', (*: '*)'}
    quotes: ["'"]
    raw_quotes: ["'"]
    features: [any-letter-case]
  install: apt install fp-compiler
  tool: fpc
  version: ['{tool}', -iV]
  flags: [-O2, -dONLINE_JUDGE]
  # Delphi's and Lazarus's projects expect their own dialects, in which an integer has 32 bits.
  compile: [/bin/sh, -c, 'case $1 in *.dpr) mode=delphi;; *.lpr) mode=objfpc;; *) mode=fpc;; esac; exec "$0" -M$mode "$@"',
            '{tool}', '{entry}', -l-, -v0e, '{flags}', -XS, -FE., -omain]
  run: ['{dir}/main']
  entry_names: [main.pas]
  compiler_reads: ['{prefix}/bin', '{prefix}/lib', /etc/fpc*]
  cap_address_space: true
  crashes: [Runtime error, An unhandled exception]
  sample: begin writeln('hello') end.

haskell:
  name: Haskell
  spellings: [hs]
  extensions: [.hs]
  build_by_hand: ghc -v0 -O2 -outputdir OUT -o OUT.exe SOURCES
  run_by_hand: OUT.exe
  encoding: utf-8
  syntax: haskell
  notation:
    line_comment: '--'
    not_comments: ['-->']
    block_comments: {'{-': '-}'}
    signs_in_names: "'"
  install: apt install ghc
  tool: ghc
  flags: [-O2]
  compile: ['{tool}', -v0, '{flags}', -outputdir, .tmp, -optl-s, -o, main, '{entry}']
  run: ['{dir}/main']
  entry_names: [Main.hs, main.hs]
  compiler_reads: ['{prefix}/bin', '{prefix}/lib', /var/lib/ghc]
  crashes: ["main: "]
  sample: main = putStrLn "hello"

ocaml:
  name: OCaml
  extensions: [.ml]
  run_by_hand: ocaml -I +str str.cma SOURCES
  also_compiles: [.mli]
  syntax: ocaml
  notation:
    block_comments: {(*: '*)'}
    signs_in_names: "'"
  install: apt install ocaml
  tool: ocamlopt
  version: ['{tool}', -version]
  flags: [-O3, -w, -a, -I, +str, str.cmxa]
  # A module must come after those that it uses.
  compile: [/bin/sh, -ec, 'flags=$1; shift; sources=$(ocamldep -sort "$@"); exec "$0" $flags -o main $sources',
            '{tool}', ' {flags}', '{sources}']
  run: ['{dir}/main']
  compiler_reads: ['{prefix}/bin', '{prefix}/lib']
  crashes: ["Fatal error: exception"]
  sample: let () = print_endline "hello"

ruby:
  name: Ruby
  spellings: [rb]
  extensions: [.rb]
  run_by_hand: ruby SOURCES
  encoding: utf-8-unless-declared
  syntax: ruby
  notation:
    line_comment: '#'
    not_comments: ['#{']
    no_comment_after: '([{?$/'
    block_comments: {"\n=begin": "\n=end"}
    quotes: ['"', "'"]
    code_opener: '#{'
    code_quotes: ['"']
    features: [patterns, percent-strings]
  install: apt install ruby
  tool: ruby
  locate: [-e, print RbConfig.ruby]
  compile: ['{tool}', --disable-gems, -c, '{entry}']
  run: ['{tool}', '{flags}', '{entry}']
  entry_names: [main.rb]
  environment: ['RUBY_THREAD_VM_STACK_SIZE={stack_kib}000']
  reads: ['{prefix}/lib', '{prefix}/share/rubygems-integration', /var/lib/gems]
  crashes: [":in `", ":in '"]
  sample: puts "hello"
