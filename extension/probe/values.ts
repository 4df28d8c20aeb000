/** Takes the words of a value out of a reading, wherever its widget has put them. */
namespace Values {
  const WORDED = new Set(
    "alt aria-label aria-placeholder data-cy data-qa data-test data-test-id data-testid placeholder src title".split(
      " ",
    ),
  );

  export const isWorded = (attribute: string): boolean => WORDED.has(attribute);

  /** Gives each attribute that can hold words a new value. An empty one is dropped. */
  export function reword(tree: Tree.Tree, at: number, change: (words: string, name: string) => string): void {
    const entries = Object.entries(tree.node(at).attributes ?? {});
    if (!entries.some(([name]) => isWorded(name))) return;
    const changed = entries.map(
      ([name, words]) => [name, isWorded(name) ? change(words, name).trim() : words] as const,
    );
    tree.rewrite(at, { attributes: Object.fromEntries(changed.filter(([name, words]) => words || !isWorded(name))) });
  }

  /** Blanks these text nodes, and cuts their words from the labels in `widget`, as in "Remove Aspirin". */
  export function withhold(tree: Tree.Tree, texts: number[], widget: number): void {
    // A single character would be found in any label.
    const phrases = texts.map((at) => tree.node(at).text?.trim() ?? "").filter((words) => words.length > 1);
    for (const at of texts) replace(tree, at, "");
    if (phrases.length === 0) return;
    const longestFirst = phrases.toSorted((one, other) => other.length - one.length);
    const without = (words: string): string => longestFirst.reduce((rest, own) => rest.replaceAll(own, ""), words);
    // A label that is cut short, or in another case, still repeats the value.
    const repeats = (words: string): boolean => phrases.some((own) => words.toLowerCase().includes(own.toLowerCase()));
    for (const at of tree.branch(widget)) {
      const isPicture = tree.node(at).tag === "img";
      reword(tree, at, (words) => (isPicture || repeats(without(words)) ? "" : without(words)));
    }
  }

  /** Leaves the words around each number, which say what it measures. */
  export function withholdNumbers(tree: Tree.Tree, texts: number[]): void {
    for (const at of texts) {
      const words = tree.node(at).text ?? "";
      if (/\p{N}/u.test(words)) replace(tree, at, words.replaceAll(/\p{N}[\p{N}.,:]*/gu, ""));
    }
  }

  function replace(tree: Tree.Tree, at: number, text: string): void {
    tree.rewrite(at, { text });
    tree.mark(Tree.parent(tree, at), "value");
  }
}
