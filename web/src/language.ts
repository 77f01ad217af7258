import type { CompletionContext, CompletionResult } from "@codemirror/autocomplete";
import { HighlightStyle, StreamLanguage, syntaxHighlighting } from "@codemirror/language";
import type { Extension } from "@codemirror/state";
import { tags } from "@lezer/highlight";
import type { Crawler } from "./api";

// This only colours. What a line means is always the server's answer.
const robots = StreamLanguage.define({
  token(stream): string | null {
    if (stream.match(/^#.*/)) return "comment";
    if (stream.sol()) {
      if (stream.match(/^\s*user-agent\s*:/i)) return "keyword";
      if (stream.match(/^\s*allow\s*:/i)) return "inserted";
      if (stream.match(/^\s*disallow\s*:/i)) return "deleted";
      if (stream.match(/^\s*[\w-]+\s*:/)) return "meta";
    }
    if (stream.match(/^(\*|\$(?=\s*(#|$)))/)) return "operator";
    if (!stream.match(/^[^#*$]+/)) stream.next();
    return null;
  },
});

const colours = HighlightStyle.define([
  { tag: tags.comment, class: "comment" },
  { tag: tags.keyword, class: "field-agent" },
  { tag: tags.inserted, class: "field-allow" },
  { tag: tags.deleted, class: "field-disallow" },
  { tag: tags.meta, class: "field-other" },
  { tag: tags.operator, class: "wildcard" },
]);

export const highlighting: Extension = [robots, syntaxHighlighting(colours)];

const fields = ["User-agent", "Disallow", "Allow", "Sitemap", "Crawl-delay", "Content-Signal", "Content-Usage"];

export function complete(context: CompletionContext, crawlers: Crawler[]): CompletionResult | null {
  const line = context.state.doc.lineAt(context.pos);
  const before = line.text.slice(0, context.pos - line.from);
  const token = /^\s*user-agent\s*:\s*([\w.-]*)$/i.exec(before)?.[1];
  if (token !== undefined) {
    return { from: context.pos - token.length, options: crawlers.map((c) => ({ label: c.agent, detail: `${c.operator}, ${c.purpose}` })) };
  }
  if (/^[a-z-]+$/i.test(before) && before === line.text) {
    return { from: line.from, options: fields.map((label) => ({ label, apply: `${label}: ` })) };
  }
  return null;
}
