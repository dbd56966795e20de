// CodeMirror, from NiceGUI's own bundle. Marks come with the text that they were made for, and wait for it.
import {
  Decoration,
  EditorState,
  EditorView,
  StateEffect,
  StateField,
  basicSetup,
  hoverTooltip,
  indentService,
} from "nicegui-codemirror";

const setMarks = StateEffect.define();
const marks = StateField.define({
  create: () => Decoration.none,
  update: (old, change) => change.effects.find((one) => one.is(setMarks))?.value ?? old.map(change.changes),
  provide: (field) => EditorView.decorations.from(field),
});

export default {
  template: `<div class="editor" />`,
  props: { label: String, text: String, serial: Number, marked: Object },
  emits: ["typed", "complete", "hover"],
  mounted() {
    this.waiting = [];
    const language = [{ autocomplete: this.complete }];
    const extensions = [
      EditorState.languageData.of(() => language),
      hoverTooltip(this.hover),
      indentService.of((context, position) => {
        const { text } = context.lineAt(position, -1);
        return text.search(/\S|$/) + 2 * /:\s*$/.test(text);
      }),
      basicSetup,
      marks,
      EditorView.lineWrapping,
      EditorView.contentAttributes.of({ "aria-label": this.label }),
      EditorView.updateListener.of(({ docChanged, state }) => {
        if (docChanged && !this.isTaking)
          this.$emit("typed", state.doc.toString(), this.serial, window.gesture);
      }),
    ];
    this.view = new EditorView({ doc: this.text, extensions, parent: this.$el });
    this.mark();
    this.view.focus();
  },
  unmounted() {
    this.view.destroy();
  },
  watch: {
    serial() {
      this.isTaking = true;
      this.view.dispatch({ changes: { from: 0, to: this.view.state.doc.length, insert: this.text } });
      this.isTaking = false;
      this.mark();
    },
    marked() {
      this.mark();
    },
  },
  methods: {
    /** @param {"complete" | "hover"} question @returns {Promise<string[]>} */
    ask(question, state, position) {
      const offset = [...state.sliceDoc(0, position)].length;
      return new Promise((resolve) =>
        this.$emit(question, this.waiting.push(resolve) - 1, state.doc.toString(), offset),
      );
    },
    /** @param {number} number @param {string[]} answer */
    hear(number, answer) {
      this.waiting[number](answer);
    },
    async complete(context) {
      const word = context.matchBefore(/[\p{L}\p{N}_]*/u);
      if (!(context.explicit || context.matchBefore(/[\p{L}_][\p{L}\p{N}_]*\.?/u))) return null;
      const words = await this.ask("complete", context.state, context.pos);
      return { from: word.from, options: words.map((label) => ({ label })), validFor: /^[\p{L}\p{N}_]*$/u };
    },
    async hover(view, position) {
      const lines = await this.ask("hover", view.state, position);
      const dom = Object.assign(document.createElement("div"), {
        className: "hover",
        textContent: lines.join("\n"),
      });
      return lines.length ? { pos: position, create: () => ({ dom }) } : null;
    },
    mark() {
      if (this.marked?.text !== this.view.state.doc.toString()) return;
      const units = [0]; // Python counts characters, and CodeMirror counts UTF-16 units
      for (const character of this.marked.text) units.push(units.at(-1) + character.length);
      const ranges = this.marked.spans
        .filter(([start, end]) => start < end)
        .map(([start, end, kind]) =>
          Decoration.mark({ class: `token-${kind}` }).range(units[start], units[end]),
        );
      this.view.dispatch({ effects: setMarks.of(Decoration.set(ranges, true)) });
    },
  },
};
