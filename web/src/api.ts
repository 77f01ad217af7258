// The parts of the JSON API that the page uses. openapi.json describes all of it.

export interface Rule {
  line: number;
  allow: boolean;
  pattern: string;
  length: number;
}

export interface Group {
  kind: "named" | "fallback" | "star" | "none";
  token?: string;
}

export interface Verdict {
  url: string;
  agent: string;
  allowed: boolean;
  reason: string;
  rule: Rule | null;
  matches: Rule[];
  group: Group;
  disagreement?: string;
}

export interface Access {
  agent: string;
  class: string;
  allowed: boolean;
  rule: Rule | null;
  group: Group;
  site: string;
  control_only: boolean;
  retired: boolean;
  caveat?: string;
  blocking_cost?: string;
}

export interface Fix {
  title: string;
  safe: boolean;
  edit: { start: number; end: number; text: string };
}

export interface Finding {
  line: number;
  column: number;
  end_column: number;
  severity: "error" | "warning" | "info";
  message: string;
  remedy: string;
  fix?: Fix;
}

export interface VerdictChange {
  kind: "verdict";
  url: string;
  new: boolean;
  old_rule: Rule | null;
  new_rule: Rule | null;
}

type Change =
  | VerdictChange
  | { kind: "inconclusive"; agent: string; message: string }
  | { kind: "sitemap" | "delay" | "preference"; field: string; agent?: string; old_value: string; new_value: string };

export interface Crawler {
  agent: string;
  operator: string;
  purpose: string;
}

interface Answers {
  check: { results: Verdict[] };
  who: { results: Access[]; headline: string; preferences: { field: string; value: string; status: string }[] };
  lint: { results: Finding[] };
  diff: { same: boolean; results: Change[]; groups: { who: string; search?: string[]; changes: VerdictChange[] }[] };
  generate: { robots: string; edits: string[]; opens: string[]; costs: string[]; limits: string[] };
  fetch: { robots: string; fetch: { url: string; status: number; meaning: string } };
  crawlers: { results: Crawler[] };
}

/** Asks the server. A refusal is thrown as an error with the server's own words. */
export async function ask<R extends keyof Answers>(route: R, body: object, signal?: AbortSignal): Promise<Answers[R]> {
  const request = { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body), signal };
  const response = await fetch(`v1/${route}`, request).catch(() => {
    throw new Error("The server does not answer. Is mayfetch serve still running? Your draft is kept.");
  });
  const answer = await response.json();
  if (!response.ok) throw new Error(answer.detail);
  return answer;
}
