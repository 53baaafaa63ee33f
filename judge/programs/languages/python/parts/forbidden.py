"""Prints the line and the name of the first use of a forbidden name, or nothing.

The names are the arguments, and the source is standard input. What a program defines itself is no use of the
library's. Where that is unclear, it counts as one.
"""
import ast
import io
import keyword
import re
import sys
import tokenize

NAMES = set(sys.argv[1:])
FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda)
LOOKUPS = {"getattr", "__import__", "import_module", "attrgetter", "methodcaller", "eval", "exec"}


def nodes_of_scope(scope: ast.AST) -> "list[ast.AST]":
    nodes: "list[ast.AST]" = []
    for child in ast.iter_child_nodes(scope):
        nodes.append(child)
        if not isinstance(child, (*FUNCTIONS, ast.ClassDef)):
            nodes += nodes_of_scope(child)
    return nodes


def is_local(name: str, function: ast.AST) -> bool:
    nodes = nodes_of_scope(function)
    if any(isinstance(node, ast.Global) and name in node.names for node in nodes):
        return False
    return any(isinstance(node, ast.arg) and node.arg == name
               or isinstance(node, ast.Name) and node.id == name and isinstance(node.ctx, ast.Store)
               or isinstance(node, (ast.FunctionDef, ast.ClassDef)) and node.name == name for node in nodes)


class Uses(ast.NodeVisitor):
    def __init__(self, module: ast.Module) -> None:
        self.module = module
        self.found: "list[tuple[int, str]]" = []
        self.functions: "list[ast.AST]" = []
        self.classes: "list[ast.ClassDef]" = []
        self.called = {node.func for node in ast.walk(module) if isinstance(node, ast.Call)}
        self.parameters = {node.arg for node in ast.walk(module) if isinstance(node, ast.arg)}

    def note(self, line: int, name: str) -> None:
        if name in NAMES:
            self.found.append((line, name))

    def is_global(self, use: ast.Name) -> bool:
        """Until the program has bound a name, it is the built-in one."""
        for node in self.module.body:
            if isinstance(node, (ast.FunctionDef, ast.ClassDef)) and node.name == use.id:
                return bool(self.functions) or (node.end_lineno or 0) < use.lineno
        stores = [node.lineno for node in nodes_of_scope(self.module)
                  if isinstance(node, ast.Name) and node.id == use.id and isinstance(node.ctx, ast.Store)]
        return bool(stores) and use not in self.called and (bool(self.functions) or min(stores) <= use.lineno)

    def visit_function(self, node: "ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda") -> None:
        self.visit(node.args)
        for decorator in getattr(node, "decorator_list", []):
            self.visit(decorator)
        self.functions.append(node)
        if isinstance(node, ast.Lambda):
            self.visit(node.body)
        else:
            for statement in node.body:
                self.visit(statement)
        self.functions.pop()

    visit_FunctionDef = visit_AsyncFunctionDef = visit_Lambda = visit_function

    def visit_ClassDef(self, node: ast.ClassDef) -> None:
        self.classes.append(node)
        self.generic_visit(node)
        self.classes.pop()

    def visit_Name(self, node: ast.Name) -> None:
        if node.id not in NAMES or isinstance(node.ctx, ast.Store):
            return
        if any(is_local(node.id, function) for function in self.functions):
            return
        if isinstance(node.ctx, ast.Del) or not self.is_global(node):
            self.note(node.lineno, node.id)

    def is_own_member(self, node: ast.Attribute) -> bool:
        if not self.classes or not isinstance(node.value, ast.Name) or node.value.id != "self":
            return False
        return any(isinstance(member, ast.FunctionDef) and member.name == node.attr
                   or isinstance(member, ast.Attribute) and member.attr == node.attr
                   and isinstance(member.ctx, ast.Store) for member in ast.walk(self.classes[-1]))

    def visit_Attribute(self, node: ast.Attribute) -> None:
        if node.attr in NAMES and not isinstance(node.ctx, ast.Store) and not self.is_own_member(node):
            self.note(node.lineno, node.attr)
        self.generic_visit(node)

    def visit_import(self, node: "ast.Import | ast.ImportFrom") -> None:
        for path in [getattr(node, "module", None) or "", *(alias.name for alias in node.names)]:
            for part in path.split("."):
                self.note(node.lineno, part)

    visit_Import = visit_ImportFrom = visit_import

    def visit_Call(self, node: ast.Call) -> None:
        if getattr(node.func, "id", getattr(node.func, "attr", "")) in LOOKUPS:
            for argument in node.args:
                if isinstance(argument, ast.Constant) and isinstance(argument.value, str):
                    for word in re.findall(r"\w+", argument.value):
                        self.note(node.lineno, word)
        for named in node.keywords:
            if named.arg and named.arg not in self.parameters:
                self.note(node.lineno, named.arg)
        self.generic_visit(node)


def main() -> None:
    source = sys.stdin.buffer.read()
    module = ast.parse(source)
    uses = Uses(module)
    uses.visit(module)
    for token in tokenize.tokenize(io.BytesIO(source).readline):
        if token.type == tokenize.NAME and keyword.iskeyword(token.string):
            uses.note(token.start[0], token.string)
    if uses.found:
        print(*min(uses.found))


main()
