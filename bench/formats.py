"""Our words beside an independent reader's, on other projects' test files, and the speed on a folder of them beside Recoll's."""
import gzip
import json
import mailbox
import re
import shutil
import subprocess
import unicodedata
from collections import Counter
from collections.abc import Callable
from email.message import EmailMessage
from email.policy import default
from html import unescape
from pathlib import Path
from statistics import median

from corpora import WORK, corpus
from live import LAUNCHER
from measure import measure, run, table
from peers import CHECKOUT, JAVA, peers

HOME = WORK / "formats"
# A file is read right if we have this share of the other reader's words; in the set of encodings, all of them.
ENOUGH = 0.95
CODECS = {"MacCyrillic": "mac_cyrillic", "MacRoman": "mac_roman", "GB2312": "gb18030", "SHIFT_JIS": "cp932", "EUC-KR": "cp949",
          "Big5": "cp950", "TIS-620": "cp874", "iso-8859-1": "cp1252"}
Reference = Callable[[Path], str | None]


def output(*command: object) -> str | None:
    """None if the program cannot read the file."""
    done = subprocess.run([str(word) for word in command], capture_output=True, timeout=300)
    return done.stdout.decode(errors="replace") if done.returncode == 0 else None


def words(text: str) -> set[str]:
    """Each character of a script without spaces is a word."""
    return set(re.findall(r"[\u0e00-\u0e7f\u3040-\u9fff]|[^\W\d_\u0e00-\u0e7f\u3040-\u9fff]{2,}",
                          unicodedata.normalize("NFKC", text).casefold().replace("\u00ad", "")))


def gather(name: str, files: list[Path]) -> Path:
    folder = HOME / name
    folder.mkdir(parents=True)
    for file in files:
        shutil.copy(file, folder / f"{file.parent.name}-{file.name}")
    return folder


def convert(source: Path, ending: str) -> Path:
    folder = HOME / f"{source.name}-as-{ending.split(':')[0]}"
    run(["soffice", "--headless", "--convert-to", ending, "--outdir", folder, *sorted(source.iterdir())], env={"HOME": str(WORK)})
    return folder


def ours(folder: Path) -> tuple[dict[str, str], dict[str, str]]:
    """The text of each file, and the reason for each that is skipped or degraded."""
    options = ["--kb-path", folder, "--index-dir", HOME / "indexes"]
    report = json.loads(run([LAUNCHER, "index", "--json", *options]))
    requests = "".join(json.dumps({"command": "show", "args": {"path": file.name}}) + "\n" for file in sorted(folder.iterdir()))
    replies = [json.loads(line) for line in run([LAUNCHER, "batch", *options], input=requests).split("\n") if line]
    return ({reply["path"]: reply["text"] for reply in replies if "text" in reply},
            {problem["path"]: problem["reason"] for problem in report["skipped"] + report["degraded"] if "member" not in problem})


def by_tika(folder: Path) -> dict[str, str]:
    texts = HOME / f"{folder.name}-by-tika"
    texts.mkdir()
    run([JAVA, "-cp", f"{CHECKOUT}/indexer/target/lib/*:{HOME}/tika/*", CHECKOUT / "bench/PlainTika.java", folder, texts])
    return {file.name: file.read_text() for file in texts.iterdir()}


def compare(title: str, folder: Path, reference: Reference, exact: bool = False, with_tika: bool = False) -> list[object]:
    """A refusal is true if the other reader finds no words either."""
    texts, reasons = ours(folder)
    tika = by_tika(folder) if with_tika else {}
    counts: Counter[str] = Counter()
    for file in sorted(folder.iterdir()):
        expected = reference(file)
        wanted = words(expected or "")
        missing = wanted - words(texts.get(file.name, ""))
        right = len(missing) <= (0 if exact else 1 - ENOUGH) * len(wanted)
        verdict = "refused" if file.name not in texts and not wanted else "right" if right else "wrong"
        counts.update([verdict])
        counts["tika"] += len(wanted - words(tika.get(file.name, ""))) <= (1 - ENOUGH) * len(wanted)
        if verdict == "wrong":
            print(f"{title}: {file.name} ({reasons.get(file.name, 'not reported')}) lacks {len(missing)} of {len(wanted)} words:",
                  *sorted(missing)[:8])
    total = counts["right"] + counts["refused"] + counts["wrong"]
    return [title, total, counts["right"], counts["refused"], counts["wrong"], f"{1 - counts['wrong'] / total:.1%}",
            f"{counts['tika'] / total:.1%}" if with_tika else ""]


def encodings(chardet: Path) -> list[object]:
    folder = HOME / "encodings"
    folder.mkdir()
    expected = {}
    for file in sorted(chardet.glob("tests/*/*")):
        codec = CODECS.get(file.parent.name) or re.sub(r"(?<=\d)-[a-z]{5,}$", "", file.parent.name)
        try:
            text = file.read_bytes().decode(codec)
        except (LookupError, UnicodeError):
            continue
        # Named as text, so that a page is compared whole.
        name = f"{file.parent.name}-{file.name}.txt"
        shutil.copy(file, folder / name)
        expected[name] = unicodedata.normalize("NFC", re.sub(r"\r\n?", "\n", text.removeprefix("\ufeff")))
    return compare("encodings, by their labels", folder, lambda file: expected[file.name], exact=True)


def flat_text(folder: Path) -> Reference:
    """The text of the file of the same name, as LibreOffice has written it into a flat OpenDocument file."""
    def reference(file: Path) -> str | None:
        flat = next(folder.glob(file.stem + ".*"), None)
        body = re.sub(r"(?s)<(office:binary-data|text:tracked-changes|draw:object|dc:creator|text:page-number)\b.*?</\1>", " ",
                      flat.read_text().partition("<office:body>")[2]) if flat else ""
        return unescape(re.sub("<[^>]*>", " ", re.sub("</?text:(span|a|bookmark|soft-page-break)\\b[^>]*>", "", body))) if flat else None
    return reference


def mixed_folder(folders: list[Path]) -> Path:
    """The documents, the kernel's documentation under gzip as Debian ships it, and mail made of that."""
    mixed = HOME / "mixed"
    for folder in folders:
        shutil.copytree(folder, mixed / folder.name)
    pages = sorted(corpus("linux-docs").rglob("*.rst"))
    (mixed / "gzip").mkdir()
    for number, page in enumerate(pages[::3]):
        (mixed / f"gzip/{number}-{page.name}.gz").write_bytes(gzip.compress(page.read_bytes()))
    box = mailbox.mbox(mixed / "list.mbox")
    for page in pages[1::3]:
        message = EmailMessage(default)
        message["From"], message["To"], message["Subject"] = "docs@example.org", "list@example.org", page.stem
        message.set_content(page.read_text(), cte="quoted-printable")
        box.add(message)
    box.close()
    return mixed


def speed(mixed: Path, rounds: int) -> None:
    tools = [tool for tool in peers(mixed, ".rst", "page") if tool.name in ("coppice", "Recoll")]
    results: dict[str, list[tuple[float, float]]] = {tool.name: [] for tool in tools}
    for _ in range(rounds):
        for tool in tools:
            tool.reset()
            result = measure(tool.index, tool.env)
            results[tool.name].append((result.wall, result.peak))
    table([f"{sum(file.is_file() for file in mixed.rglob('*'))} files", "full index", "peak memory"],
          [[name, f"{median(wall for wall, _ in runs):.1f} s", f"{max(peak for _, peak in runs) / 1e6:.0f} MB"]
           for name, runs in results.items()])


def bench(sample_files: Path, pandoc: Path, chardet: Path, tika: Path, rounds: int) -> None:
    run(["apt-get", "install", "-y", "-qq", "--no-install-recommends", "poppler-utils", "pandoc", "libreoffice-writer", "libreoffice-calc",
         "libreoffice-impress", "python3-lxml", "antiword", "unrtf"])
    shutil.rmtree(HOME, ignore_errors=True)
    HOME.mkdir(parents=True)
    version = next((CHECKOUT / "indexer/target/lib").glob("tika-core-*")).stem.rpartition("-")[2]
    for artifact in (f"org.apache.tika:tika-parser-pdf-module:{version}", "org.apache.pdfbox:pdfbox-tools:3.0.8"):
        run(["mvn", "-B", "-q", "org.apache.maven.plugins:maven-dependency-plugin:3.11.0:copy", f"-Dartifact={artifact}",
             f"-DoutputDirectory={HOME}/tika"], cwd=WORK)
    pdf, docx = gather("pdf", sorted(sample_files.glob("*/*.pdf"))), gather("docx", sorted(pandoc.glob("test/docx/*.docx")))
    rows = [encodings(chardet), compare("pdf, by pdftotext", pdf, lambda file: output("pdftotext", file, "-"), with_tika=True),
            compare("docx, by pandoc", docx, lambda file: output("pandoc", "--to=plain", "--wrap=none", file), with_tika=True)]
    folders = [pdf, docx]
    for ending, flat, others in (("docx", "fodt", ["odt", "doc", "rtf", "epub"]), ("xlsx", "fods", ["ods", "xls"]),
                                 ("pptx", "fodp", ["odp", "ppt"])):
        source = docx if ending == "docx" else gather(ending, sorted(tika.glob(f"**/test-documents/*.{ending}")))
        if ending != "docx":
            rows.append(compare(f"{ending}, by LibreOffice", source, flat_text(convert(source, flat)), with_tika=True))
            folders.append(source)
        for other in others:
            folder = convert(source, other)
            folders.append(folder)
            if other == "epub":
                rows.append(compare("epub, by pandoc", folder, lambda file: output("pandoc", "--to=plain", "--wrap=none", file)))
            else:
                rows.append(compare(f"{other}, by LibreOffice", folder, flat_text(convert(folder, flat))))
    table(["set", "files", "right", "truly refused", "wrong", "share", "Tika's defaults"], rows)
    speed(mixed_folder(folders), rounds)
