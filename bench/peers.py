"""The tools that are compared, and how each is installed and run."""
import shutil
import sqlite3
import sys
import time
from dataclasses import dataclass, field
from pathlib import Path
from statistics import median

import fts5
import live
from corpora import WORK, queries
from measure import run

CHECKOUT = Path(__file__).resolve().parent.parent
JAVA = run(["bash", "-c", '. "$0" && printf %s "$jdk/bin/java"', CHECKOUT / "scripts/find-jdk"])
DEBIAN = {"recollindex": "recollcmd", "sqlite3": "sqlite3", "cindex": "codesearch", "ctags-universal": "universal-ctags", "rg": "ripgrep"}


@dataclass
class Tool:
    name: str
    home: Path
    index: list = None
    update: list = None
    search: list = None
    warm: object = None
    env: dict = field(default_factory=dict)
    files: dict = field(default_factory=dict)

    def reset(self):
        shutil.rmtree(self.home, ignore_errors=True)
        self.home.mkdir(parents=True)
        for name, text in self.files.items():
            (self.home / name).write_text(text)


def home(name):
    return WORK / "indexes" / name


def coppice(kb, query):
    options = ["--kb-path", kb, "--index-dir", home("coppice")]
    index = [live.LAUNCHER, "index", *options]
    return Tool("coppice", home("coppice"), index, index, [live.LAUNCHER, "search", query, *options],
                lambda kb, suffix: live.warm_median(kb, home("coppice"), suffix))


def install_debian():
    missing = [package for program, package in DEBIAN.items() if not shutil.which(program)]
    if missing:
        run(["apt-get", "install", "-y", *missing], {"DEBIAN_FRONTEND": "noninteractive"})


def install():
    install_debian()
    if not (WORK / "qmd/node_modules/.bin/qmd").exists():
        run(["micromamba", "create", "-y", "-p", WORK / "node", "-c", "conda-forge", "nodejs=22"])
        run([WORK / "node/bin/npm", "install", "--ignore-scripts", "--prefix", WORK / "qmd", "@tobilu/qmd"], {"PATH": f"{WORK}/node/bin:/usr/bin:/bin"})


def warm_fts5(kb, suffix, asked=None):
    connection = sqlite3.connect(home("fts5") / "db")
    times = []
    for query in asked or queries(kb, suffix):
        started = time.perf_counter()
        fts5.search(connection, query, 10)
        times.append(time.perf_counter() - started)
    return median(times)


def recoll(kb, suffix, query):
    index = ["recollindex", "-c", home("recoll")]
    return Tool("Recoll", home("recoll"), index, index, ["recollq", "-c", home("recoll"), "-n", 10, query],
                files={"recoll.conf": f'topdirs = "{kb}"\n', "mimemap": f"{suffix} = text/plain\n"})


def peers(kb, suffix, query):
    install()
    qmd = WORK / "qmd/node_modules/.bin/qmd"
    return [
        coppice(kb, query),
        recoll(kb, suffix, query),
        Tool("qmd", home("qmd"), [qmd, "collection", "add", kb, "--name", "k", "--mask", "**/*" + suffix], [qmd, "update"], [qmd, "search", query],
             env={"PATH": f"{WORK}/node/bin:/usr/bin:/bin", **{name: str(home("qmd")) for name in ("HOME", "XDG_CACHE_HOME", "XDG_CONFIG_HOME")}}),
        Tool("SQLite FTS5", home("fts5"), [sys.executable, CHECKOUT / "bench/fts5.py", home("fts5") / "db", kb], warm=warm_fts5,
             search=["sqlite3", home("fts5") / "db", f"select path from chunks where chunks match '{query}' order by rank limit 10"]),
        Tool("cindex", home("cindex"), ["cindex", kb], search=["csearch", "-l", query], env={"CSEARCHINDEX": str(home("cindex") / "index")}),
        Tool("ctags", home("ctags"), ["ctags-universal", "-R", "-f", home("ctags") / "tags", kb]),
        Tool("ripgrep", home("ripgrep"), search=["rg", "-l", query, kb]),
    ]


def floor(kb):
    runtime = CHECKOUT / "native/node_modules/tree-sitter/vendor/tree-sitter/lib"
    grammar = CHECKOUT / "native/node_modules/tree-sitter-java/src"
    run(["cc", "-O3", "-w", "-DLANGUAGE=tree_sitter_java", f"-I{runtime}/include", f"-I{runtime}/src", f"-I{grammar}",
         CHECKOUT / "bench/floor.c", runtime / "src/lib.c", grammar / "parser.c", "-o", WORK / "floor"])
    script = 'find "$0" -name "*.java" | "$1" "$2"'
    return Tool("the floor", home("floor"), ["sh", "-c", script, kb, WORK / "floor", CHECKOUT / "native/queries/java.scm"])
