"""Judged sets that are made from others. Each function writes one and returns its judgements' and its documents' folder."""

import json
import re
import shutil
from collections import defaultdict
from pathlib import Path

Judged = tuple[Path, Path]


def write(folder: Path, answers: dict[str, list[str]]) -> Path:
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "queries.jsonl").write_text("".join(json.dumps({"_id": str(n), "text": text}) + "\n" for n, text in enumerate(answers)))
    (folder / "qrels.tsv").write_text(
        "query-id\tcorpus-id\tscore\n" + "".join(f"{n}\t{path}\t1\n" for n, paths in enumerate(answers.values()) for path in paths)
    )
    return folder


def read(judged: Path) -> dict[str, list[str]]:
    texts = {entry["_id"]: entry["text"] for entry in map(json.loads, (judged / "queries.jsonl").read_text().splitlines())}
    answers = defaultdict(list)
    for line in (judged / "qrels.tsv").read_text().splitlines()[1:]:
        query, document, _ = line.split("\t")
        answers[" ".join(texts[query].split())].append(document)
    return answers


def mixed(sets: dict[str, Judged], work: Path) -> dict[str, Judged]:
    """The same queries over one KB that holds every set, each in a folder."""
    for name, (_, documents) in sets.items():
        shutil.copytree(documents, work / "mixed" / name, dirs_exist_ok=True)
    return {
        f"mixed {name}": (
            write(work / f"mixed-{name}", {text: [f"{name}/{path}" for path in paths] for text, paths in read(judged).items()}),
            work / "mixed",
        )
        for name, (judged, _) in sets.items()
    }


def usage(repositories: dict[str, Judged], work: Path) -> dict[str, Judged]:
    """Questions about use, which a repository's documentation answers."""
    answers: dict[str, dict[str, list[str]]] = defaultdict(dict)
    for line in (Path(__file__).parent / "usage.tsv").read_text().splitlines()[1:]:
        name, question, paths = line.split("\t")
        answers[name][question] = paths.split()
    return {
        f"usage {name}": (write(work / f"usage-{name}", answers[name]), repositories[name][1]) for name in answers if name in repositories
    }


def link_texts(vault: Path, work: Path) -> Judged:
    """What authors called a note where they linked to it by other words. The corpus shows the note's name in their place."""
    notes = {note.stem.lower(): note.relative_to(vault) for note in sorted(vault.rglob("*.md"))}
    link = re.compile(r"(?<!!)\[\[([^]|#\\]+)(?:#[^]|]*)?\\?\|([^]]+)]]")
    answers = defaultdict(set)
    for path in notes.values():
        text = (vault / path).read_text()
        for target, words in link.findall(text):
            name = Path(target).name.lower()
            if name in notes and words.lower() != name and " " in words:
                answers[words.lower()].add(str(notes[name]))
        (work / "vault" / path).parent.mkdir(parents=True, exist_ok=True)
        (work / "vault" / path).write_text(link.sub(r"[[\1]]", text))
    return write(work / "link-texts", {words: sorted(paths) for words, paths in answers.items()}), work / "vault"


def joined(documents: Path, folder: Path) -> dict[tuple[str, int], str]:
    """XQuAD's paragraphs as long files of 20. Gives the paragraph that stands at each file and line."""
    folder.mkdir(parents=True, exist_ok=True)
    paragraphs = sorted(documents.iterdir(), key=lambda path: int(path.stem))
    places = {}
    for start in range(0, len(paragraphs), 20):
        group = paragraphs[start : start + 20]
        (folder / f"{start}.md").write_text("".join(" ".join(path.read_text().lstrip("# \n").split()) + "\n\n" for path in group))
        places.update({(f"{start}.md", 2 * n + 1): path.stem for n, path in enumerate(group)})
    return places
