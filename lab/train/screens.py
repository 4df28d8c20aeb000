"""What the models learn from: screens of labels, and wishes that one of those labels answers, or none does."""

import html
import json
import random
import re
from dataclasses import dataclass, field
from pathlib import Path

ROOT = Path(__file__).parents[2]


@dataclass
class Screen:
    labels: list[str] = field(default_factory=list)
    # Each with the places of its right labels.
    wishes: list[tuple[str, list[int]]] = field(default_factory=list)

    def add(self, label: str, wishes: list[str]) -> None:
        if label != "-":
            self.labels.append(label)
        self.wishes += [(wish.strip("?¿？ "), [] if label == "-" else [len(self.labels) - 1]) for wish in wishes]


def blocks(file: Path) -> list[list[tuple[str, list[str]]]]:
    """The lines `label = wish; wish` under each `#` of a file."""
    lines = [[line.split(" = ", 1) for line in block.splitlines()[1:]] for block in re.split("(?m)^#", file.read_text())]
    found = [[(line[0].strip(), line[1].split(";")) for line in block if len(line) == 2] for block in lines]
    return [block for block in found if block]


def screen(lines: list[tuple[str, list[str]]]) -> Screen:
    made = Screen()
    for label, wishes in lines:
        made.add(label, wishes)
    return made


def written(pattern: str) -> list[Screen]:
    files = sorted((ROOT / "lab/wishes").glob(pattern))
    # A row's words follow the label, as they do in embedded_texts.rs.
    return [screen([(label.replace(" | ", " "), it) for label, it in block]) for file in files for block in blocks(file)]


def ways(label_mark: str, goal_mark: str) -> list[Screen]:
    """Goals, each for the label that it lies behind. A model tells them from wishes by a mark before one or the other."""
    found = [block for file in sorted((ROOT / "lab/ways").glob("*.txt")) for block in blocks(file)]
    marked = lambda label, goals: (label if label == "-" else label_mark + label, [goal_mark + it.strip() for it in goals])
    return [screen([marked(*line) for line in block]) for block in found]


def concepts(chance: random.Random) -> list[Screen]:
    """Each time with another of each concept's labels, and other wishes."""

    def line(labels: str, wishes: list[str]) -> tuple[str, list[str]]:
        label, *others = chance.sample(labels.split(", "), labels.count(", ") + 1)
        return label, chance.sample(wishes, min(4, len(wishes))) + others[:1]

    files = sorted((ROOT / "crates/find/src/concepts").glob("*.txt"))
    return [screen([line(*it) for it in block]) for file in files for block in blocks(file)]


def public(folder: Path, chance: random.Random) -> list[Screen]:
    """A sample of LibreOffice's controls with their descriptions, and of Lucide's icons with their tags."""
    described = re.compile(r'<h[1-4][^>]*>((?:(?!</h).)+)</h[1-4]>\s*(?:<a name="[^"]*"></a>\s*)*<p[^>]*><span class="avis">(.*?)</p>')
    plain = lambda text: html.unescape(re.sub("<[^>]*>", "", text)).strip().split(". ")[0]
    pages = sorted((folder / "help").rglob("*.html"))
    dialogs = [[(plain(label), [plain(text)]) for label, text in described.findall(page.read_text())] for page in pages]
    dialogs = [[line for line in dialog if len(line[1][0]) < 90][:24] for dialog in dialogs]
    tags = json.loads((folder / "tags.json").read_text())
    names = chance.sample([name for name in sorted(tags) if name.count("-") < 2 and len(tags[name]) > 2], 400)
    icons = [(name.replace("-", " "), [" ".join(chance.sample(tags[name], 2))]) for name in names]
    chosen = chance.sample([dialog for dialog in dialogs if len(dialog) >= 5], 60)
    return [screen(lines) for lines in chosen + [icons[at : at + 20] for at in range(0, len(icons), 20)]]


def training(public_folder: Path, chance: random.Random) -> list[Screen]:
    """One epoch."""
    return written("*.txt") + concepts(chance) + public(public_folder, chance)
