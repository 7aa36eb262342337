// A YAML editor with line numbers, in place of a text area.

import { defaultKeymap, history, historyKeymap, isolateHistory } from "@codemirror/commands";
import { yaml } from "@codemirror/lang-yaml";
import { syntaxHighlighting } from "@codemirror/language";
import { setDiagnostics } from "@codemirror/lint";
import { Annotation } from "@codemirror/state";
import { EditorView, keymap, lineNumbers } from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";

/** Marks a change that the user did not type. */
const loaded = Annotation.define();

export class Editor {
  #view;

  /**
   * @param {HTMLTextAreaElement} area gives its text, and its place
   * @param {() => void} onEdit
   */
  constructor(area, onEdit) {
    const { id, value } = area;
    this.#view = new EditorView({
      doc: value,
      extensions: [
        lineNumbers(),
        history(),
        keymap.of([...defaultKeymap, ...historyKeymap]),
        yaml(),
        syntaxHighlighting(classHighlighter),
        EditorView.contentAttributes.of({ id, "aria-labelledby": `${id}-label`, "aria-describedby": `${id}-hint` }),
        EditorView.updateListener.of(({ transactions }) => {
          if (transactions.some((change) => change.docChanged && !change.annotation(loaded))) onEdit();
        }),
      ],
    });
    const hadFocus = document.activeElement === area;
    area.replaceWith(this.#view.dom);
    if (hadFocus) this.#view.dispatch({ selection: { anchor: area.selectionEnd } });
    if (hadFocus) this.#view.focus();
  }

  get text() {
    return this.#view.state.doc.toString();
  }

  /**
   * Replaces the text, as one step to undo.
   * @param {string} text
   */
  load(text) {
    if (text === this.text) return;
    this.#view.dispatch({
      changes: { from: 0, to: this.#view.state.doc.length, insert: text },
      annotations: [loaded.of(true), isolateHistory.of("full")],
      selection: { anchor: 0 },
      scrollIntoView: this.#view.hasFocus,
    });
  }

  /** @param {{ line: number, message: string }[]} faults */
  mark(faults) {
    const diagnostics = faults.map(({ line, message }) => {
      const { from, to } = this.#line(line);
      return { from, to, message, severity: /** @type {const} */ ("error") };
    });
    this.#view.dispatch(setDiagnostics(this.#view.state, diagnostics));
    this.#view.contentDOM.ariaInvalid = `${faults.length > 0}`;
  }

  /** @param {number} line */
  reveal(line) {
    const { from } = this.#line(line);
    this.#view.dispatch({ selection: { anchor: from }, effects: EditorView.scrollIntoView(from, { y: "center" }) });
    this.#view.focus();
  }

  /** @param {number} number */
  #line(number) {
    const { doc } = this.#view.state;
    return doc.line(Math.min(number, doc.lines));
  }
}
