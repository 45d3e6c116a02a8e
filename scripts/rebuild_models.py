"""Runs the manifest's recipes, and puts each new file in the package with its checksum. See docs/models.md.

python scripts/rebuild_models.py CORPUS [FILE ...]
"""

import os
import shlex
import shutil
import subprocess
import sys
from collections.abc import Mapping, Sequence
from pathlib import Path

from gistline.models.manifest import Entry, checksum, manifest

ROOT = Path(__file__).parents[1]
ORDER = ("background", "usage", "block-pages", "stories", "sections", "generator", "shortener", "checker")
"""Each `gistline train` command reads what those before it made."""


def commands(entry: Entry) -> list[list[str]]:
    return [shlex.split(command) for command in entry.recipe.partition("; see ")[0].split(" && ")]


def located(word: str, corpus: Path) -> str:
    """A recipe names a set by its file, which may lie anywhere under the corpus."""
    if not word.endswith(".jsonl.gz"):
        return word
    if len(found := list(corpus.resolve().rglob(word))) != 1:
        sys.exit(f"{corpus} must hold one {word}, and holds {len(found)}. docs/models.md names the sets.")
    return str(found[0])


def rebuild(shipped: Mapping[str, Entry], names: Sequence[str], corpus: Path, work: Path) -> None:
    """A recipe runs once, however many files it makes. A missing set shows before any training starts."""
    wanted = sorted((shipped[name] for name in names), key=lambda entry: ORDER.index(commands(entry)[0][2]))
    plans = {one.recipe: [[located(word, corpus) for word in words] for words in commands(one)] for one in wanted}
    for recipe, plan in plans.items():
        made = [entry for entry in shipped.values() if entry.recipe == recipe]
        for program, *arguments in plan:
            print(program, shlex.join(arguments), flush=True)
            environment = os.environ | {"GISTLINE_MODEL_DIR": str(work)}
            run = subprocess.run([Path(sys.executable).with_name(program), *arguments], cwd=ROOT, env=environment)
            if run.returncode or not all((work / entry.path.name).exists() for entry in made):
                sys.exit(f"The recipe of {made[0].path.name} failed. Repeat the command to resume.")
            for entry in made:  # At once, since the next command may tune the shipped file.
                shutil.move(work / entry.path.name, entry.path)
        for entry in made:
            record(entry)


def record(entry: Entry) -> None:
    """Gives a file that has changed its checksum and the next version."""
    if (new := checksum(entry.path)) != entry.sha256:
        part, lines = entry.path.with_name("manifest.toml"), '["{}"]\nversion = "{}"\nsha256 = "{}"'
        before = lines.format(entry.path.name, entry.version, entry.sha256)
        part.write_text(part.read_text().replace(before, lines.format(entry.path.name, int(entry.version) + 1, new)))


if __name__ == "__main__":
    trained = {name: entry for name, entry in manifest().items() if isinstance(entry.sha256, str)}
    if len(sys.argv) < 2 or not trained.keys() >= set(sys.argv[2:]):
        sys.exit(f"Give the folder of corpora, and then any of: {' '.join(trained)}")
    rebuild(trained, sys.argv[2:] or list(trained), Path(sys.argv[1]), ROOT / "build" / "models")
