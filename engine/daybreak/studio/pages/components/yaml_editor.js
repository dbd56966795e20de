// CodeMirror, from NiceGUI's own bundle. Marks come with the text that they were made for, and wait for it.
import { Decoration, EditorView, StateEffect, StateField, basicSetup } from "nicegui-codemirror";

const setMarks = StateEffect.define();
const marks = StateField.define({
  create: () => Decoration.none,
  update: (old, change) => change.effects.find((one) => one.is(setMarks))?.value ?? old.map(change.changes),
  provide: (field) => EditorView.decorations.from(field),
});

export default {
  template: `<div class="editor" />`,
  props: { label: String, text: String, serial: Number, marked: Object },
  emits: ["typed"],
  mounted() {
    const extensions = [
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
