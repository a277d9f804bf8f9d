/** Finds values and mistakes: in a value table if there is one, and otherwise by the worker's search. */

import type { Commentary, Mistake } from "./commentary.js";
import type { Match } from "./match.js";

export interface Insight extends Commentary {
  score?: number;
  searching?: boolean;
  /** Why the search broke off. */
  failure?: unknown;
}

const NOTHING: Commentary = {
  value: { outcome: null, atLeast: "loss", atMost: "win" },
  moves: {},
  mistakes: [],
  judged: false,
};

export class Analyst {
  private insight: Insight | undefined;
  private search = new AbortController();
  private asked: { moves?: readonly string[]; shown?: number } = {};

  constructor(private readonly onNews: () => void) {}

  /** What is known so far, if the game is over or the analysis is on. */
  about(match: Match): Insight | undefined {
    const { moves, drawCalled, analysing, view, table } = match;
    if (!analysing && !match.result) return this.stop();
    // A match makes a new list at each change.
    const shown = analysing ? match.shown : undefined;
    if (moves === this.asked.moves && shown === this.asked.shown) return this.insight;
    const { mistakes, judged } = (moves === this.asked.moves && this.insight) || NOTHING;
    this.stop();
    this.asked = { moves, shown };
    if (view.analysis) {
      return (this.insight = { ...view.analysis, mistakes: mistakesOf(match), judged: true });
    }

    const insight: Insight = { ...NOTHING, mistakes, judged, searching: true };
    const { signal } = (this.search = new AbortController());
    const learn = (news: Partial<Insight>): void => {
      if (signal.aborted) return;
      Object.assign(insight, news);
      this.onNews();
    };
    const question = { moves, drawCalled, shown: shown ?? moves.length, eachMove: analysing };
    import("./jobs.js")
      .then(({ analyse }) =>
        // A step through the game asks again, and keeps the mistakes that were found before.
        analyse(table, question, signal, (news) => {
          const isAhead = news.judged || (!judged && news.mistakes.length >= mistakes.length);
          learn(isAhead ? news : { ...news, mistakes, judged });
        }),
      )
      .then(
        () => learn({ searching: false }),
        (failure: unknown) => learn({ searching: false, failure }),
      );
    return (this.insight = insight);
  }

  stop(): undefined {
    this.search.abort();
    this.asked = {};
  }
}

function mistakesOf(match: Match): Mistake[] {
  const mistakes = [];
  for (let now = match.position; now.analysis?.lastMistake;) {
    mistakes.push(now.analysis.lastMistake);
    const moves = match.moves.slice(0, now.analysis.lastMistake.number - 1);
    now = match.table.position(moves);
  }
  return mistakes;
}
