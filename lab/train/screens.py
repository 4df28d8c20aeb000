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
    # The labels of other screens are no wrong answers here: one product's "Tools" holds what another's "Settings" does.
    stands_alone: bool = False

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


@dataclass
class Control:
    label: str
    goals: list[str]
    children: list["Control"] = field(default_factory=list)

    def below(self) -> list["Control"]:
        return [self, *(it for child in self.children for it in child.below())]


def products() -> list[list[Control]]:
    """The first page of each tree in lab/sitemaps."""
    found = []
    for file in sorted((ROOT / "lab/sitemaps").glob("*.txt")):
        for block in re.split("(?m)^#", file.read_text())[1:]:
            levels: list[list[Control]] = [[]]
            for line in filter(str.strip, block.splitlines()[1:]):
                label, _, goals = line.partition(" = ")
                control = Control(label.strip().removeprefix("* "), [it.strip("?¿？ ") for it in goals.split(";") if it])
                del levels[(len(label) - len(label.lstrip())) // 2 + 1 :]
                levels[-1].append(control)
                levels.append(control.children)
            found.append(levels[0])
    return found


def branches(label_mark: str, goal_mark: str, chance: random.Random) -> list[list[Screen]]:
    """For each control on a product's first page, the screens on the ways to its goals. They share most of their texts."""

    def screens(shown: list[Control], goals: dict[int, list[str]], passed: list[str]) -> list[Screen]:
        labels = [label_mark + it.label for it in shown if it.label != "-"] + passed
        made = [Screen(labels, stands_alone=True)]
        for control in (it for it in shown if id(it) in goals):
            right = [at for at, label in enumerate(labels) if label == label_mark + control.label]
            made[0].wishes += [(goal_mark + goal, right) for it in control.below() for goal in goals[id(it)]]
            if control.children:
                # The menus of the pages before stay in sight.
                made += screens(control.children, goals, [it for at, it in enumerate(labels) if at not in right])
        return made

    def branch(first_page: list[Control], top: Control) -> list[Screen]:
        is_named = lambda control: control is not top and chance.random() < 0.25
        goals = {id(it): it.goals + [it.label] * is_named(it) for it in top.below()}
        wishes = screen([(it.label, [goal for goal in it.goals if chance.random() < 0.4]) for it in top.below()])
        return screens(first_page, goals, []) + [wishes] * (len(top.children) > 0)

    return [branch(first_page, top) for first_page in products() for top in first_page]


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


def training(public_folder: Path, label_mark: str, goal_mark: str, chance: random.Random) -> list[list[Screen]]:
    """One epoch, in groups of screens that go into one step."""
    single = written("*.txt") + concepts(chance) + public(public_folder, chance) + ways(label_mark, goal_mark)
    return [[it] for it in single] + branches(label_mark, goal_mark, chance)
