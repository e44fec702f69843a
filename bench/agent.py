"""Seven everyday tasks over MCP beside the shell, and `refs` beside javac."""
import json
import random
import subprocess
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

from corpora import WORK, corpus
from live import LAUNCHER
from measure import run, table
from peers import CHECKOUT, JAVA

INDEXES = WORK / "indexes/agent"


@dataclass
class Task:
    question: str
    repository: str
    tool: str
    arguments: dict[str, object]
    shell: str
    # Text that a right answer holds, from either side.
    answer: list[str]


TASKS = [
    Task("where is DBImpl::Get", "leveldb", "symbols", {"name": "DBImpl.Get"}, "rg -n 'DBImpl::Get\\b'", ["db/db_impl.cc"]),
    Task("where is encode_request", "httpx", "symbols", {"name": "encode_request"}, "rg -n 'def encode_request\\b'", ["httpx/_content.py"]),
    Task("who calls MaybeScheduleCompaction", "leveldb", "refs", {"name": "MaybeScheduleCompaction", "kind": "call"},
         "git grep --no-index -n -p -w MaybeScheduleCompaction", ["BackgroundCall", "MakeRoomForWrite", "RecordReadSample", "Open"]),
    Task("what would a change to ByteStream break", "httpx", "refs", {"name": "ByteStream"}, "git grep --no-index -n -p -w ByteStream",
         ["httpx/_models.py", "encode_json", "encode_content", "aread"]),
    Task("what implements Iterator", "leveldb", "refs", {"name": "Iterator", "kind": "implementation"}, "rg -n 'public Iterator\\b'",
         ["DBIter", "MemTableIterator", "MergingIterator", "TwoLevelIterator", "Block::Iter", "EmptyIterator"]),
    Task("what implements TypeAdapterFactory", "gson", "refs", {"name": "TypeAdapterFactory", "kind": "implementation"},
         "rg -n -t java '(implements .*|new )TypeAdapterFactory\\b'", ["Excluder", "MapTypeAdapterFactory", "ArrayTypeAdapter"]),
    Task("list httpx/_transports", "httpx", "files", {"path": "httpx/_transports"}, "rg --files httpx/_transports",
         ["asgi.py", "default.py", "mock.py", "wsgi.py"]),
]


def over_mcp(task: Task, kb: Path) -> str:
    call = {"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": {"name": task.tool, "arguments": task.arguments}}
    reply = json.loads(run([LAUNCHER, "mcp", "--compact", kb, "--index-dir", INDEXES], input=json.dumps(call) + "\n"))
    return "".join(part["text"] for part in reply["result"]["content"])


def tasks(clones: dict[str, Path]) -> None:
    run([LAUNCHER, "index", *clones.values(), "--index-dir", INDEXES])
    rows: list[list[object]] = []
    totals = [0, 0]
    for task in TASKS:
        kb = clones[task.repository]
        replies = [over_mcp(task, kb),
                   subprocess.run(task.shell, shell=True, cwd=kb, stdin=subprocess.DEVNULL, capture_output=True, text=True).stdout]
        totals = [total + len(reply.encode()) for total, reply in zip(totals, replies, strict=True)]
        rows.append([task.question, *(f"{len(reply.encode())}" + ("" if all(part in reply for part in task.answer) else ", WRONG")
                                      for reply in replies)])
    table(["task, in one call each", "bytes from `mcp --compact`", "from the shell"], [*rows, ["all seven", *totals]])


def against_javac() -> None:
    kb = corpus("java-base")
    sites: dict[str, set[tuple[str, int]]] = defaultdict(set)
    for line in run([JAVA, CHECKOUT / "bench/CallSites.java", kb]).splitlines():
        name, path, number = line.split("\t")
        sites[name].add((path, int(number)))
    names = random.Random(1).sample(sorted(sites.keys() - {"this", "super"}), 200)
    options = ["--kb-path", kb, "--index-dir", INDEXES]
    run([LAUNCHER, "index", *options])
    requests = "".join(json.dumps({"command": "refs", "args": {"name": name, "kind": "call", "limit": 0}}) + "\n" for name in names)
    found = [{(each["path"], each["line"]) for each in json.loads(line)["references"]}
             for line in run([LAUNCHER, "batch", *options], input=requests).splitlines()]
    hits = sum(len(sites[name] & ours) for name, ours in zip(names, found, strict=True))
    wanted = sum(len(sites[name]) for name in names)
    table(["javac's call sites of 200 names", "found by `refs`", "further lines from `refs`"],
          [[wanted, f"{hits / wanted:.2%}", sum(map(len, found)) - hits]])


def bench(leveldb: Path, httpx: Path, gson: Path) -> None:
    WORK.mkdir(parents=True, exist_ok=True)
    tasks({"leveldb": leveldb, "httpx": httpx, "gson": gson})
    against_javac()
