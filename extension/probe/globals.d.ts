/** In Chrome since 129, and not yet in TypeScript's library. */
declare const scheduler: { yield(): Promise<void> };
