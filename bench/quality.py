"""nDCG@10 by file: coppice, coppice without each signal, SQLite FTS5 and plain Lucene BM25."""
import json
import re
from collections import defaultdict
from math import log2
from statistics import mean

import fts5
from corpora import WORK
from measure import run, table
from live import LAUNCHER
from peers import CHECKOUT, JAVA


def ndcg(judged, rankings):
    grades = defaultdict(dict)
    for line in (judged / "qrels.tsv").read_text().splitlines()[1:]:
        query, document, grade = line.split("\t")
        grades[query][document] = int(grade)

    def discounted(gains):
        return sum(gain / log2(rank + 2) for rank, gain in enumerate(gains[:10]))

    return mean(discounted([known.get(path, known.get(path.removesuffix(".md"), 0)) for path in rankings[query]])
                / discounted(sorted(known.values(), reverse=True)) for query, known in grades.items())


def scores(judged, documents):
    asked = {entry["_id"]: " ".join(entry["text"].split()) for entry in map(json.loads, (judged / "queries.jsonl").read_text().splitlines())}
    whole_files = fts5.build(":memory:", documents, chunk=1 << 30)
    yield "SQLite FTS5", ndcg(judged, {query: fts5.search(whole_files, text, 10) for query, text in asked.items()})
    lines = run([JAVA, "-cp", f"{CHECKOUT}/indexer/target/lib/*", CHECKOUT / "bench/PlainLucene.java", documents], input="\n".join(asked.values()))
    yield "plain Lucene BM25", ndcg(judged, dict(zip(asked, (line.split("\t") for line in lines.splitlines()))))

    (WORK / "semantic.toml").write_text("semantic.enabled = true\n")
    options = ["--kb-path", documents, "--index-dir", WORK / "indexes/quality", "--config", WORK / "semantic.toml", "--json"]
    run([LAUNCHER, "index", *options])
    evaluate = [LAUNCHER, "eval", "--queries", judged / "queries.jsonl", "--qrels", judged / "qrels.tsv", *options]
    for mode in ("lexical", "semantic", "hybrid"):
        yield f"coppice, {mode}", json.loads(run([*evaluate, "--mode", mode]))["ndcg@10"]
    for signal in re.findall(r"^    ([A-Z_]+)\(", next(CHECKOUT.glob("indexer/src/main/**/Signal.java")).read_text(), re.M):
        yield f"lexical without `{signal.lower()}`", json.loads(run([*evaluate, "--mode", "lexical", "--without", signal.lower()]))["ndcg@10"]


def bench(judged, documents):
    WORK.mkdir(parents=True, exist_ok=True)
    results = {folder.name: dict(scores(folder, (documents / folder.name).resolve())) for folder in sorted(judged.resolve().iterdir())}
    code = [name for name in results if name.startswith("code-")]
    table(["", *results, "mean of code"],
          [[system, *(f"{results[name][system]:.3f}" for name in results), f"{mean(results[name][system] for name in code):.3f}" if code else ""]
           for system in next(iter(results.values()))])
