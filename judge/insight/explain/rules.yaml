# What judge says about a failure. docs/hints.md is the teacher's view of this.
#
# A section says when its rules are looked at. In a rule:
#   kind    names the hint in JSON
#   for     the tests that it fits: printed (a program reads its input and prints), called (a test calls its functions), or any
#   syntax  as in languages.yaml, such as c (with C++), java or python; without it, any language
#   said    one of these must be in what the compiler or the program said
#   code    one of these must be on a line of the source, which is then the line at fault. Tokens have spaces between
#           them. <name> is any name, and the same one each time; <string> is any string; "x is a string that holds x;
#           ... is any run of tokens
#   says    the hint. {name} is the name that the message quotes, if the source has it
#   guess   true if the rule can also fit a program that fails for another reason

# These kinds say what happened at a line, and not what is wrong there. So they still hold beside a repair elsewhere.
symptoms: [index, empty, unknown-name, type, endless-loop, unstable]

# The first rule that fits the compiler's first error.
compile_error:
  - {kind: windows-header, for: any, syntax: c, said: ['stdafx.h', 'pch.h', 'SDKDDKVer.h', 'tchar.h'],
     says: "This header belongs to a Visual Studio project. Remove the line, include standard headers such as <stdio.h>, and call the main function main."}
  - {kind: windows-header, for: any, syntax: c, said: ['conio.h', 'windows.h', 'Windows.h', 'dos.h'],
     says: "This header exists only on Windows. Remove it, along with calls such as getch, clrscr and Sleep."}
  - {kind: cpp-in-c, for: any, syntax: c, said: ['iostream: No such', 'cstdio: No such', 'vector: No such', 'stdc++.h: No such'],
     says: "This is C++, but the file's name ends in .c. Rename it to end in .cpp."}
  - {kind: old-header, for: any, syntax: c, said: ['iostream.h'],
     says: "Only very old compilers have <iostream.h>. Write <iostream>, and add: using namespace std;"}
  - {kind: windows-function, for: any, syntax: c, said: [scanf_s, printf_s, gets_s, strcpy_s, strcat_s, fopen_s],
     code: [scanf_s, printf_s, gets_s, strcpy_s, strcat_s, fopen_s, sscanf_s, sprintf_s, fscanf_s],
     says: "Functions that end in _s come with Visual Studio only. Use the plain one, such as scanf, without the size arguments."}
  - {kind: windows-function, for: any, syntax: c, said: [getch, clrscr], code: [getch, _getch, getche, clrscr],
     says: "This function exists only on Windows, and nobody presses a key here. Remove the call."}
  - {kind: windows-function, for: any, syntax: c, said: [strrev, itoa, strupr, strlwr, stricmp], code: [strrev, itoa, strupr, strlwr, stricmp],
     says: "This function is not part of standard C, although compilers for Windows have it. Write it yourself."}
  - {kind: windows-type, for: any, syntax: c, said: [__int64], code: [__int64], says: "__int64 exists only on Windows. Write long long."}
  - {kind: gets, for: any, syntax: c, said: ["'gets'"], code: [gets], says: "gets was removed from the language. Use fgets, or getline in C++."}
  - {kind: void-main, for: any, syntax: c, said: ["must return 'int'"], says: "Write int main, not void main, and end it with return 0."}
  - {kind: no-main, for: any, syntax: c, said: ["reference to 'main'"], says: "The program has no function named main. Check its spelling."}
  - {kind: narrowing, for: any, syntax: c, said: [narrowing conversion],
     says: "Braces do not turn a decimal number into a whole one, and 1e9 counts as decimal. Write it out, as in 1000000000, or add a cast."}
  - {kind: semicolon, for: any, said: ["expected ';'", "';' expected", "expected ',' or ';'"],
     says: "A semicolon is missing here, or at the end of the line before."}
  - {kind: brace, for: any, said: [at end of input, reached end of file],
     says: "A closing brace is missing. Check that each { has its }."}
  - {kind: foreign-character, for: any, said: ["stray '", extended character, illegal character, invalid character, invalid non-printable],
     says: "This line has a character that cannot be in code, such as a curly quotation mark from a document. Type it again."}
  - {kind: missing-std, for: any, syntax: c, said: ["did you mean 'std::", "'string' does not name a type", "'vector' does not name a type"],
     says: "This name belongs to the standard library. Write std:: before it, or add: using namespace std;"}
  - {kind: unknown-name, for: any, said: [undeclared, was not declared],
     says: "{name} is not known here. Check its spelling, and that it is declared earlier, outside any braces that have closed."}
  - {kind: unknown-name, for: any, syntax: java, said: [cannot find symbol],
     says: "A name on this line is not known. Check its spelling, its declaration and the imports."}
  - {kind: unknown-name, for: any, syntax: c, said: [undefined reference], says: "{name} is used, but no function of that name is defined. Check its spelling."}
  - {kind: missing-return, for: any, syntax: java, said: [missing return statement],
     says: "The method can get here without returning a value. Add a return for the case that is left."}
  - {kind: uninitialised, for: any, syntax: java, said: [might not have been initialized], says: "A variable can get here without a value. Give it one where it is declared."}
  - {kind: python-2, for: any, syntax: python, said: [Missing parentheses in call, must be parenthesized],
     says: "This is Python 2, and the judge runs Python 3. Write print(...) with brackets, and input() for raw_input()."}
  - {kind: indentation, for: any, syntax: python, said: [TabError], says: "Tabs and spaces are mixed in the indentation. Use only spaces."}
  - {kind: indentation, for: any, syntax: python, said: [IndentationError],
     says: "The indentation does not fit. The lines of a block must start equally far in, and further in than its colon's line."}
  - {kind: colon, for: any, syntax: python, said: ["expected ':'"], says: "A colon is missing at the end of this line."}
  - {kind: bracket, for: any, syntax: python, said: [was never closed, unmatched, does not match opening], says: "The brackets do not pair up."}

# The first rule that fits an error in the teacher's code, when that calls a function of the student's. Nothing of it is quoted.
signature:
  - {kind: signature, for: any, said: [void value not ignored, invalid use of void, "'void' type not allowed", 'void cannot be converted', "type 'void'"],
     says: "The tests use this function's result, but it is declared void. Give it the return type from the assignment, and return the result."}
  - {kind: signature, for: any, syntax: java, said: [non-static method], says: "The tests call this method without an object. Declare it static."}
  - {kind: signature, for: any, syntax: java, said: [has private access], says: "The tests call this method, but it is private. Declare it public."}
  - {kind: signature, for: any, said: [too few arguments, too many arguments, no matching function, cannot be applied to given types, no suitable method],
     says: "The tests call this function with other arguments than it takes. Compare its parameters with the assignment."}
  - {kind: signature, for: any, said: [conflicting types, ambiguating new declaration, cannot convert, invalid conversion, incompatible type, could not convert],
     says: "This function has other types than the tests expect. Compare its parameters and its return type with the assignment."}

# The first rule that fits each warning, for a program that fails a test.
warning:
  - {kind: uninitialised, for: any, said: ['[-Wuninitialized]'], says: "{name} is used before it has been given a value."}
  - {kind: maybe-uninitialised, for: any, said: ['[-Wmaybe-uninitialized]'], says: "{name} can be used before it has been given a value."}
  - {kind: format, for: any, said: [expects a matching], says: "The format has more % places than there are values for them."}
  - {kind: format, for: any, said: ["type 'int *', but", "type 'float *', but", "type 'double *', but", "type 'char *', but", "int *', but"],
     says: "The format does not fit this argument. scanf needs & before a number's name, %d for int, %f for float and %lf for double."}
  - {kind: format, for: any, said: [expects argument of type],
     says: "The format does not fit the value's type. Use %d for int, %lld for long long and %f for decimals, with no & in printf."}
  - {kind: stray-semicolon, for: any, said: ['[-Wempty-body]'], says: "The semicolon right after the condition ends the statement, so the code below always runs."}
  - {kind: assignment, for: any, said: [assignment used as truth value], says: "A single = assigns. To compare, write ==."}
  - {kind: chained-comparison, for: any, said: ["X<=Y<=Z", '[-Wbool-compare]', "around comparison in operand of '=='"],
     says: "Comparisons cannot be chained as in mathematics. Write a < b && b < c."}
  - {kind: no-effect, for: any, said: [with no effect, statement has no effect], guess: true, says: "Something here is computed and then thrown away. Is an = missing?"}
  - {kind: missing-return, for: any, said: [control reaches end, no return statement],
     says: "The function can get here without returning a value."}
  - {kind: pointer, for: any, said: ['[-Wint-conversion]', comparison between pointer and integer],
     says: "An address and a plain value are mixed up. Check each *, & and [ ], and that one character has single quotes."}
  - {kind: string-comparison, for: any, said: [comparison with string literal, comparison between two arrays], says: "== compares where two strings are, not what they hold. Use strcmp."}
  - {kind: order-of-evaluation, for: any, said: ['[-Wsequence-point]'], says: "A variable is changed and used in one expression, and C does not say which comes first."}
  - {kind: local-address, for: any, said: ['[-Wreturn-local-addr]'], says: "This returns the address of a local variable, which is gone once the function ends."}
  - {kind: sizeof, for: any, said: ['[-Wsizeof-array-argument]', '[-Wsizeof-pointer-div]'], says: "sizeof gives the size of an address here, not of the array. Pass the length along."}
  - {kind: abs, for: any, said: [when argument is of floating-point type], says: "abs cuts the decimals off. Use fabs."}
  - {kind: character, for: any, said: ['[-Wmultichar]'], says: "Single quotes hold one character. A line break is '\\n', with a backslash."}
  - {kind: fall-through, for: any, said: ['[-Wimplicit-fallthrough'], guess: true, says: "Without a break, this case runs on into the next."}
  - {kind: recursion, for: any, said: ['[-Winfinite-recursion]'], says: "This function always calls itself, so it never ends."}

# The first rule that fits what a program said as it crashed, or what the memory checks found.
crash:
  - {kind: python-2, for: any, syntax: python, said: ["'raw_input'", "'xrange'", "'unicode'", "'has_key'", "'iteritems'"],
     says: "This is Python 2, and the judge runs Python 3. Use input, range and items."}
  - {kind: unknown-name, for: any, said: [UnboundLocalError], says: "{name} is used before it has been given a value. Perhaps the loop or the branch that sets it never ran."}
  - {kind: unknown-name, for: any, said: [NameError, ReferenceError], says: "{name} is not defined. Check its spelling."}
  - {kind: empty, for: any, said: [empty sequence, iterable argument is empty, pop from empty, pop from an empty, '!this->empty()', '!empty()', EmptyStackException],
     says: "The program takes an element from something that is empty."}
  - {kind: unterminated, for: any, syntax: c, said: [while reading a string],
     says: "A string is read past its end, so it has no closing zero. Put '\\0' after its last character, and leave room for that."}
  - {kind: index, for: any, said: ['__n < this->size()', '__pos <= size()', 'std::out_of_range'], says: "The program uses an index outside a vector, array or string."}
  - {kind: index, for: any, said: [out of bounds, IndexError, IndexOutOfBounds, OutOfRangeException, index too large, index out of range,
                          buffer-overflow, buffer-underflow, insufficient space],
     says: "The program uses a position outside an array, list or string. Positions go from 0 to the length minus 1."}
  - {kind: array-size, for: any, said: [variable length array bound, NegativeArraySize],
     says: "This array is made with a size of 0 or less. Is the size read before this line?"}
  - {kind: key, for: any, said: [KeyError, KeyNotFoundException], says: "The program looks up a key that the dictionary does not have."}
  - {kind: division-by-zero, for: any, said: [division by zero, ZeroDivisionError, / by zero, divide by zero, DivideByZero, Division_by_zero,
                                    Runtime error 200, ': FPE'], says: "The program divides by zero."}
  - {kind: none, for: any, said: [NoneType], says: "A value here is None. That is what a function without a return gives, and what sort, append and remove give."}
  - {kind: null-pointer, for: any, said: [null pointer, NullPointerException, NullReferenceException, nil pointer, for nil,
                                of undefined, of null, on a `None`], says: "The program uses something that points to nothing."}
  - {kind: overflow, for: any, syntax: c, said: ["in type 'long", "-bit type 'long"],
     says: "A number grows too large even for its long type. Check the calculation: it may need a remainder or a division sooner."}
  - {kind: overflow, for: any, said: [signed integer overflow, with overflow, shift exponent], says: "A number grows too large for its type. An int holds up to about 2 billion, and a calculation on ints is one too, whatever it is stored in."}
  - {kind: missing-return, for: any, said: [without returning a value], says: "This function ends without returning a value."}
  - {kind: freed-memory, for: any, said: [use-after-, double-free, attempting free], says: "The program uses or frees memory that it no longer owns."}
  - {kind: recursion, for: any, said: [RecursionError], says: "The recursion never ends, or is too deep. Python stops at 1,000 nested calls unless the program raises sys.setrecursionlimit."}
  - {kind: recursion, for: any, said: [stack-overflow, StackOverflowError, SystemStackError, Stack_overflow, Runtime error 202,
                             Maximum call stack, has overflowed its stack], says: "The recursion is too deep, or never ends."}
  - {kind: memory, for: any, said: [Java heap space], says: "The program needs more memory than the limit allows. Check how much it keeps, and the sizes that it computes."}
  - {kind: memory, for: any, said: [allocation-size, requested allocation size, 'std::bad_alloc', 'std::length_error', MemoryError, memory allocation of],
     says: "The program asks for more memory than can exist. Check the sizes that it computes."}
  - {kind: input, for: printed, said: [EOFError, NoSuchElementException, End_of_file, 'hGetLine: end of file'], says: "The program reads past the end of the input, or takes an element that is not there."}
  - {kind: input, for: printed, said: [invalid literal for, could not convert string, NumberFormatException, System.FormatException,
                         InputMismatchException, ParseIntError,
                         int_of_string, no parse, Runtime error 106],
     says: "The program reads text as a number, and it is none. Check how the input is laid out: one line may hold several values."}
  - {kind: conversion, for: called, said: [invalid literal for, could not convert string, NumberFormatException], says: "A text is turned into a number, and it is none."}
  - {kind: reads-input, for: called, said: [EOFError], says: "The function reads input, but a test gives it all that it needs as arguments."}
  - {kind: empty, for: called, said: [NoSuchElementException], says: "The program takes an element that is not there."}
  - {kind: input, for: any, said: [values to unpack], says: "The number of values is not the number of names to the left of = or in."}
  - {kind: file, for: printed, said: [FileNotFound, PermissionError, NoSuchFileException], says: "The program opens a file that it does not get here. Unless the task names a file, use standard input and output."}
  - {kind: module, for: any, said: [ModuleNotFoundError, Cannot find module], says: "The program imports a module that is not installed here."}
  - {kind: type, for: any, said: [is not callable], says: "Something that is no function is called. Does a variable have a function's name, or should the brackets be square?"}
  - {kind: type, for: any, said: [is not subscriptable], says: "Square brackets follow something that is no list, tuple, string or dictionary. A call needs round ones."}
  - {kind: type, for: any, said: [is not iterable], says: "A single value is used where a list or a range is needed."}
  - {kind: type, for: any, said: [not support item assignment, not support item deletion], says: "A tuple or a string cannot be changed. Make a list of it first."}
  - {kind: type, for: any, said: [indices must be], says: "What stands in the square brackets is no whole number. Note that / gives decimals, and // does not."}
  - {kind: arguments, for: any, said: [positional argument, 'argument (', 'arguments (', keyword argument], says: "A function is called with other arguments than it takes. Compare its parameters with the call, or with the assignment."}
  - {kind: type, for: any, said: [TypeError, ClassCastException], says: "Values of types that do not go together meet here, such as a number and a text, or a list and a tuple."}
  - {kind: attribute, for: any, said: [AttributeError], says: "The value before the dot has no method or field of this name. Check its type and the spelling."}
  - {kind: not-in-list, for: any, said: [not in list, not in tuple], says: "The program looks for, or removes, a value that the list does not hold."}
  - {kind: changed-in-loop, for: any, said: [changed size during iteration, ConcurrentModification], says: "The program changes a collection while a loop goes through it."}
  - {kind: assertion, for: any, said: [Assertion, assertion failed], says: "An assertion fails."}
  - {kind: bad-address, for: any, said: [SEGV, misaligned address, Runtime error 216], says: "The program uses memory that is not its own. Check pointers, positions in arrays, and the & in scanf."}
  - {kind: exception, for: any, said: [terminate called, Exception, Error, panic, Runtime error, Fatal error], says: "The program stops with an error that nothing catches."}
  - {kind: abort, for: any, said: [ABRT], says: "The program calls abort."}
  - {kind: invalid-operation, for: any, said: ['runtime error: ', 'AddressSanitizer: '], says: "The program does something that the language does not allow, so its result is a matter of chance."}

# For a program that ends by itself, with an exit code other than 0.
exit:
  - {kind: void-main, for: printed, syntax: c, code: ['void main ('],
     says: "With void main, the exit code is left to chance, and any but 0 counts as a failure. Write int main, and end it with return 0."}

# Every rule that fits the source of a program that gives a wrong answer or crashes.
habit:
  - {kind: windows-format, for: any, syntax: c, code: ['"%I64'], says: "%I64d works only on Windows. Write %lld."}
  - {kind: windows-pause, for: printed, syntax: c, code: ['system ( "pause', 'system ( "PAUSE', 'system ( "cls'], guess: true,
     says: "This command is for a Windows console. Remove it."}
  - {kind: flush-input, for: printed, syntax: c, code: ['fflush ( stdin )'], guess: true,
     says: "fflush(stdin) skips the rest of a line only on Windows. To skip white space, put a space before %c."}
  - {kind: power, for: any, syntax: c, code: ['<name> ^ 2'], guess: true, says: "^ is no power in C. Write x * x."}
  - {kind: integer-division, for: any, code: ['1 / 2 *', '( 1 / 2 )', '( 1 / 3 )', '( 4 / 3 )', '( 5 / 9 )', '( 9 / 5 )'], syntax: [c, java],
     says: "Dividing two whole numbers cuts the decimals off. Write one of them with a point, as in 1.0 / 2."}
  - {kind: stray-semicolon, for: any, syntax: java, code: ['if ( ... ) ; {', 'for ( ... ) ; {'], says: "The semicolon right after the brackets ends the statement, so the code below always runs once."}
  - {kind: string-comparison, for: any, syntax: java, code: ['== <string>', '!= <string>'], says: "== compares where two strings are, not what they hold. Use equals."}
  - {kind: none, for: any, syntax: python,
     code: ['= <name> . sort (', 'return <name> . sort (', '= <name> . reverse (', 'return <name> . reverse (', '= <name> . append (',
            'return <name> . append (', '= <name> . remove (', 'return <name> . remove (', '= <name> . extend (', '= <name> . insert ('],
     says: "This method changes the list itself, and gives None. Call it on a line of its own."}
  - {kind: set-order, for: any, syntax: python, code: ['list ( set (', 'tuple ( set ('], guess: true, says: "A set does not keep the order of its elements."}
  - {kind: always-true, for: any, syntax: python, code: ['== ... or <string> :', '== ... or [ ] :', '== ... or ( ) :'],
     says: "Each side of 'or' needs a comparison of its own, as in x == a or x == b."}
  - {kind: shared-rows, for: any, syntax: python, code: ['[ [ ... ] * ... ] *'], guess: true, says: "This repeats one and the same row, so a change to it shows in every row."}

# What judge finds by looking at outputs, at the time, and at the source's structure.
named:
  no-output: {for: printed, says: "The program printed nothing to standard output."}
  prompts:
    for: printed
    says: "The results are right. The program fails only because of other text around them, such as a prompt, a label or a full stop."
  keyboard-only:
    for: printed
    says: "The program works at a keyboard, but not when all the input is there at once. The first reader, such as a Scanner, swallows all of it. Make one, and use it everywhere."
  extra-text:
    for: printed
    says: "The right answer is there, with other text around it. Remove prompts and debug lines, or print them to standard error."
  spacing: {for: printed, says: "The output has the right characters, but not the right spaces or line breaks."}
  letter-case: {for: printed, says: "The output has the right words, but capital and small letters differ from the answer's."}
  punctuation: {for: printed, says: "The output has the right words and numbers, but a sign, such as a full stop or a comma, is missing or extra."}
  wording: {for: printed, says: "The result is right, but its wording differs. Copy the text from the task, letter by letter."}
  stray-bytes:
    for: printed
    says: "The output holds characters that cannot be printed. A string may lack its closing '\\0', or a loop may go too far."
  digits: {for: printed, says: "The numbers are right, but they have another number of digits after the point."}
  rounding: {for: any, says: "The numbers are off only in their last digits. Check the rounding, and use double rather than float."}
  integer-division:
    for: any
    says: "The decimals are cut off. Dividing two whole numbers does that, and so does storing a result in a whole number."
  overflow: {for: any, says: "The answer is too large for an int, and the output is not. Every step of the calculation needs a larger type."}
  garbage: {for: any, says: "The output has a huge number that does not belong there. That often comes from a variable without a value."}
  sign: {for: any, says: "The numbers are right, except that some have the wrong sign."}
  off-by-one: {for: any, says: "The numbers that are wrong are all off by exactly 1."}
  reversed: {for: any, says: "The right values come in the opposite order."}
  order: {for: any, says: "The right values come in another order."}
  missing-end: {for: any, says: "The result is right as far as it goes, but its end is missing."}
  extra-end: {for: any, says: "The result starts with the whole answer, but goes on after it."}
  first-case-only: {for: printed, says: "Only the first case is right. Something may not be reset between cases."}
  opposite: {for: any, says: "The program always gives the opposite answer."}
  returns-none:
    for: called
    says: "The function can end without reaching a return, which gives None. Check the cases that no return covers, such as an empty list."
  prints-result: {for: called, says: "The function prints its result. It has to return it."}
  returned-type: {for: called, says: "The values are right, but their type is not, such as a list in place of a tuple."}
  returns-in-first-round: {for: any, says: "This loop always ends in its first round, because every way through it returns."}
  changed-in-loop: {for: any, says: "The list is changed while a loop goes through it, which makes the loop skip elements."}
  uninitialised: {for: any, says: "The result changes with what memory happens to hold, so some variable or array is used before it has a value."}
  returned-answer: {for: printed, says: "The program ends with its answer as the exit code. Print the answer, and return 0."}
  exit-code: {for: printed, says: "The program ends with an exit code other than 0, which counts as a failure. End it with 0."}
  freopen:
    for: printed
    says: "freopen swaps standard input or output for a file, so the judge cannot give the input or see the output. Remove it, or put it inside #ifndef ONLINE_JUDGE."
  capital-c: {for: any, says: "A file that ends in a capital .C is compiled as C++. For C, name it .c."}
  endless-loop:
    for: any
    says: "This loop seems never to end. It goes round far more often than the input could call for. Check that something in it changes its condition."
  reads-past-end: {for: printed, says: "This loop seems to go on reading after the input has ended. Stop it when a read fails."}
  slow-loop:
    for: any
    says: "The program seems too slow rather than stuck, and most of its time goes into this loop. It needs a method with fewer steps."
  slow-recursion:
    for: any
    says: "The time goes into calls that pass this line. The recursion may never end, or may work out the same values again and again."
  growth: {for: any, says: "As the input grows, the time grows much faster than that of the reference solution. Small savings will not be enough."}
  deep-recursion: {for: any, says: "Most of the memory went to nested calls, so the recursion is too deep, or never ends."}
  no-flush:
    for: printed
    says: "The program and the judge were both waiting. What the program prints is held back until it is flushed, so flush the output after each message."
  both-waiting:
    for: printed
    says: "The program and the judge were both waiting. Check that it reads and prints in the agreed order, and flushes after each message."
  waiting: {for: any, says: "The program was waiting, not computing. Look for a sleep, a pause, or threads that wait for each other."}
  unstable:
    for: any
    says: "The program did something else when it got the same input again. That usually means a variable without an initial value, an index outside an array, or a use of the clock, random numbers or addresses."
