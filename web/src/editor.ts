import { autocompletion } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { type Diagnostic, lintGutter, lintKeymap, setDiagnostics } from "@codemirror/lint";
import { StateEffect, StateField } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView, highlightSpecialChars, keymap, lineNumbers } from "@codemirror/view";
import type { Crawler, Finding, Fix, Rule } from "./api";
import { complete, highlighting } from "./language";

const light = StateEffect.define<DecorationSet>();

const decidingLine = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update: (lit, change) => change.effects.find((e) => e.is(light))?.value ?? lit.map(change.changes),
  provide: (field) => EditorView.decorations.from(field),
});

export class Editor {
  crawlers: Crawler[] = [];
  private readonly view: EditorView;

  constructor(parent: HTMLElement, text: string, onChange: () => void) {
    this.view = new EditorView({
      parent,
      doc: text,
      extensions: [
        EditorView.cspNonce.of(document.querySelector<HTMLMetaElement>("meta[name=style-nonce]")?.content ?? ""),
        EditorView.contentAttributes.of({ "aria-label": "robots.txt" }),
        EditorView.updateListener.of((update) => update.docChanged && onChange()),
        EditorView.lineWrapping,
        lineNumbers(),
        lintGutter(),
        highlightSpecialChars(),
        history(),
        keymap.of([...defaultKeymap, ...historyKeymap, ...lintKeymap]),
        autocompletion({ override: [(context) => complete(context, this.crawlers)], icons: false }),
        highlighting,
        decidingLine,
      ],
    });
  }

  get text(): string {
    return this.view.state.doc.toString();
  }

  /** Replaces the text in a step that can be undone, and shows where it first differs. */
  set text(text: string) {
    const old = this.text;
    let from = 0;
    while (from < old.length && old[from] === text[from]) from++;
    this.view.dispatch({ changes: { from, to: old.length, insert: text.slice(from) }, effects: EditorView.scrollIntoView(from, { y: "center" }) });
  }

  /** Marks the line of the rule that decides, or none. */
  light(rule: Rule | null): void {
    let lit = Decoration.none;
    if (rule) {
      const attributes = { "data-verdict": rule.allow ? "allows it" : "blocks it" };
      lit = Decoration.set(Decoration.line({ class: `deciding ${rule.allow ? "good" : "bad"}`, attributes }).range(this.offset(rule.line, 1)));
    }
    this.view.dispatch({ effects: light.of(lit) });
  }

  reveal(line: number): void {
    const anchor = this.offset(line, 1);
    this.view.dispatch({ selection: { anchor }, effects: EditorView.scrollIntoView(anchor, { y: "center" }) });
  }

  /** Underlines the findings, which are about the given text. */
  annotate(text: string, findings: Finding[]): void {
    const diagnostics = findings.map(
      ({ fix, ...f }): Diagnostic => ({
        from: this.offset(f.line, f.column),
        to: this.offset(f.line, f.end_column),
        severity: f.severity,
        message: `${f.message}. ${f.remedy}`,
        actions: fix ? [{ name: fix.title, apply: () => this.fix(text, fix) }] : [],
      }),
    );
    this.view.dispatch(setDiagnostics(this.view.state, diagnostics));
  }

  /** Applies a fix, unless the text that it was made for has changed. */
  fix(text: string, { edit }: Fix): void {
    if (text !== this.text) return;
    const bytes = new TextEncoder().encode(text);
    const at = (offset: number): number => new TextDecoder("utf-8", { ignoreBOM: true }).decode(bytes.subarray(0, offset)).length;
    const from = at(edit.start);
    this.view.dispatch({ changes: { from, to: at(edit.end), insert: edit.text }, selection: { anchor: from }, scrollIntoView: true });
    this.view.focus();
  }

  /** The server counts code points from 1, and the editor UTF-16 units from 0. */
  private offset(lineNumber: number, column: number): number {
    const { doc } = this.view.state;
    const line = doc.line(Math.min(lineNumber, doc.lines));
    return line.from + [...line.text.slice(0, 2 * column)].slice(0, column - 1).join("").length;
  }
}
