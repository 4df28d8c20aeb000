/** Long work in a page is done in slices, and the page runs between them. */
namespace Slices {
  /** In Chrome since 94, and not yet in TypeScript's library. */
  declare const scheduler: { postTask(task: () => void): Promise<void> };

  /** In milliseconds. Most pages are read within the first, and one pause that short goes unnoticed. */
  const FIRST_SLICE = 100;
  const SLICE = 40;
  const STEPS_BETWEEN_LOOKS_AT_THE_CLOCK = 32;

  export interface Slices {
    /** Counts one step, and says whether the page's turn has come. */
    isOver(): boolean;
    letPageRun(): Promise<void>;
  }

  /** For a reading that must end before the page runs again. */
  export function unbroken(): Slices {
    return { isOver: () => false, letPageRun: () => Promise.resolve() };
  }

  export function begin(): Slices {
    let ends = performance.now() + FIRST_SLICE;
    let steps = 0;
    return {
      isOver: () => (steps += 1) % STEPS_BETWEEN_LOOKS_AT_THE_CLOCK === 0 && performance.now() >= ends,
      async letPageRun() {
        // `scheduler.yield()` would resume ahead of the page's timers, and starve them.
        await scheduler.postTask(() => undefined);
        ends = performance.now() + SLICE;
      },
    };
  }
}
