/** Reads the page on request, reading again only what may have changed, and reports its next change. */
namespace Readings {
  /** A page that keeps changing is reported no more often than this, in milliseconds. */
  const SHORTEST_PAUSE = 200;
  const TITLE_LIMIT = 20_000;

  export interface Readings {
    /** Reads every element, and gives the JSON of the whole page. */
    read(): Promise<string>;
    /** Gives the difference from the reading with that number, or nothing if there is none. */
    reread(serial: number | undefined): Promise<string | undefined>;
    /** Starts to watch what was just read. It can wait until the reply is sent, but not until the page runs. */
    settle(): void;
    /** Does ahead of time what the next reading would start with. */
    prepare(): void;
    /** Whether a change or a scroll has been heard since the last reading began. */
    hasChanged(): boolean;
    /** The whole page, read before it runs again. The last reading stays as it is. */
    atOnce(): Promise<string>;
    /** The documents and shadow roots of the last reading. */
    roots(): Dom.Root[];
    /** The elements have other numbers from now on. */
    forget(): void;
  }

  interface Reading {
    readonly tree: Tree.Tree;
    readonly header: Patch.Header;
    readonly serial: number;
    readonly survey: Survey.Survey;
    readonly journal: Journal.Journal;
  }

  export function create(
    documentId: Wire.DocumentId,
    registry: Elements.Registry,
    isOurs: (node: Node) => boolean,
    reportChange: () => void,
  ): Readings {
    let latest: Reading | undefined;
    let journal: Journal.Journal | undefined;
    let serials = 0;
    let reporting = 0;
    let settle = (): void => undefined;

    function headerOf({ cut }: Tree.Tree): Patch.Header {
      const title = Facts.shortened(Dom.title(), TITLE_LIMIT);
      return { document: documentId, url: location.href, title, viewport: [innerWidth, innerHeight], cut };
    }

    /** What need not be read, and the survey that says so. */
    function plan(library: Sheets.Library, isPartial: boolean): [Read.Shortcuts, Survey.Survey] {
      const entries = isPartial ? latest?.journal.entries() : undefined;
      const now: Survey.Survey = new Map();
      if (latest && entries && (latest.tree.cut ?? "size") === "size") {
        Survey.extend(now, latest.tree.roots.filter(Dom.isLive), library);
        const affected = Affected.since(latest.tree, latest.survey, now, entries);
        if (affected) return [{ reuse: Reuse.of(latest.tree, affected) }, now];
      }
      const top =
        Dom.elementCount() >= Cousins.FEWEST_ELEMENTS && Survey.extend(now, [document], library).get(document);
      return [{ keyOf: top ? Cousins.keys(top, library(document)) : undefined }, now];
    }

    async function walk(isPartial: boolean, held: number | undefined): Promise<string | undefined> {
      const started = performance.now();
      const last = latest;
      let library = Sheets.library();
      const [shortcuts, survey] = plan(library, isPartial);
      let unwatched = Array.from(survey.keys());
      let pause = 0;
      const report = (): void => {
        if (pause === 0 || journal !== own) return;
        reporting = setTimeout(() => {
          reportChange();
        }, pause);
      };
      // This reading will have the change that was about to be reported.
      clearTimeout(reporting);
      journal?.stop();
      const own = Journal.begin(isOurs, report);
      journal = own;
      function watch(): void {
        own.include(unwatched);
        Survey.extend(survey, unwatched, library);
        unwatched = [];
      }
      const witness: Read.Witness = {
        entered: (root) => unwatched.push(root),
        sheetsOf: (root) => library(root),
        pausing: watch,
        resumed: () => (library = Sheets.library()),
      };
      const tree = await Read.page(registry, isOurs, witness, Slices.begin(), shortcuts);
      own.walked();

      const header = headerOf(tree);
      const base = held === last?.serial ? last : undefined;
      const { json, isEmpty } = Patch.of(header, serials + 1, tree, base?.tree);
      const isSame = base !== undefined && isEmpty && JSON.stringify(header) === JSON.stringify(base.header);
      if (!isSame) serials += 1;
      // A request that came while this one paused has taken its place.
      if (journal === own) latest = { tree, header, serial: isSame ? base.serial : serials, survey, journal: own };
      settle = () => {
        settle = () => undefined;
        watch();
      };
      // However slow the page is to read, most of the time stays its own.
      pause = Math.max(SHORTEST_PAUSE, 5 * (performance.now() - started));
      if (own.hasChanged()) report();
      return isSame ? undefined : json;
    }

    async function atOnce(): Promise<string> {
      const ignore = (): undefined => undefined;
      const sheetsOf = Sheets.library();
      const witness = { entered: ignore, sheetsOf, pausing: ignore, resumed: ignore };
      const [shortcuts] = plan(sheetsOf, true);
      const tree = await Read.page(registry, isOurs, witness, Slices.unbroken(), shortcuts);
      return Patch.of(headerOf(tree), 0, tree).json;
    }

    return {
      read: async () => (await walk(false, undefined)) ?? "",
      reread: (serial) => walk(true, serial),
      atOnce,
      settle: () => {
        settle();
      },
      prepare: () => latest?.tree.prepare(),
      hasChanged: () => !journal || journal.hasChanged() || journal.hasScrolled(),
      roots: () => latest?.tree.roots ?? [],
      forget: () => (latest = undefined),
    };
  }
}
