"""Usage: python OPTIONS... python-server.py LIBRARY COUNT-OF-OPTIONS OPTIONS... SCRIPT ARGUMENTS...

Starts Python once, compiles the script and the modules beside it, and imports what they use of the standard library.
The fork server's library then makes a copy of this process for each case. No code of the port runs before that.
"""
import sys

STARTED_WITH = set(sys.modules)

import _locale
import ast
import ctypes
import gc
import os
import time
from importlib.machinery import PathFinder, SourceFileLoader


def imported_names(tree, package):
    """Each name comes after those of the packages that hold it. Some are no modules."""
    for node in ast.walk(tree):
        names = []
        if isinstance(node, ast.Import):
            names = [alias.name.split(".") for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            above = package[: len(package) - node.level + 1] if node.level else []
            module = above + (node.module.split(".") if node.module else [])
            names = [module + [alias.name] for alias in node.names]
        for parts in names:
            yield from (parts[:count] for count in range(1, len(parts) + 1))


def is_own(name, folder):
    return PathFinder.find_spec(name, [folder]) is not None


def prepare(path, package, folder, compiled):
    """Adds the code of a file of the port to `compiled`, with that of the files that it imports."""
    with open(path, "rb") as file:
        tree = ast.parse(file.read(), path)
    compiled[path] = compile(tree, path, "exec", dont_inherit=True)
    for parts in imported_names(tree, package):
        stem = os.path.join(folder, *parts)
        for source, holder in [(stem + ".py", parts[:-1]), (os.path.join(stem, "__init__.py"), parts)]:
            if source not in compiled and os.path.isfile(source):
                prepare(source, holder, folder, compiled)
        if parts[0] in getattr(sys, "stdlib_module_names", ()) and not is_own(parts[0], folder):
            try:
                __import__(".".join(parts))
            except ImportError:
                pass


def words(library, name):
    pointer = ctypes.POINTER(ctypes.c_char_p).in_dll(library, name)
    at = 0
    while pointer[at] is not None:
        yield os.fsdecode(pointer[at])
        at += 1


def enter_surroundings(variables):
    """Does again what Python does with these variables when it starts."""
    os.environ.update(variables)
    if "TZ" in variables:
        time.tzset()
    if "LANG" in variables:
        _locale.setlocale(_locale.LC_CTYPE, "")
        if not sys.flags.utf8_mode and "PYTHONIOENCODING" not in os.environ:
            sys.stdin.reconfigure(errors="strict")
            sys.stdout.reconfigure(errors="strict")


def serve(library_path, option_count, *command):
    """Returns in the process of a case, with the script's code."""
    script, *arguments = command[int(option_count) :]
    folder = os.path.dirname(os.path.realpath(script))
    compiled = {}
    try:
        prepare(script, [], folder, compiled)
        # A module of the port with the name of one that is loaded by now would never be imported.
        can_fork = not any(is_own(name, folder) for name in set(sys.modules) - STARTED_WITH if "." not in name)
    except Exception:
        can_fork = False
    if not can_fork:
        program = os.path.join(os.path.dirname(library_path), "fork-server")
        os.execv(program, [program, sys.executable, *command])
    read_code = SourceFileLoader.get_code
    SourceFileLoader.get_code = lambda loader, name: compiled.get(loader.path) or read_code(loader, name)
    if not getattr(sys.flags, "safe_path", False):
        sys.path[0] = folder
    library = ctypes.PyDLL(library_path)
    # The collector would otherwise write to every page, and each case would pay for copying them.
    gc.freeze()
    library.serve()
    ctypes.pythonapi.PyOS_AfterFork_Child()
    enter_surroundings(dict(variable.split("=", 1) for variable in words(library, "case_variables")))
    sys.argv = [script, *arguments, *words(library, "case_arguments")]
    return compiled[script]


def as_main_module(script):
    module = type(sys)("__main__")
    module.__dict__.update(__file__=script, __cached__=None, __builtins__=__builtins__, __annotations__={})
    module.__loader__ = SourceFileLoader("__main__", script)
    sys.modules["__main__"] = module
    return module.__dict__


exec(serve(*sys.argv[1:]), as_main_module(sys.argv[0]))
